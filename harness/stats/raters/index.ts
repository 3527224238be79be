export {
  type Coefficient,
  cohenKappa,
  fleissKappa,
  gwetAc1,
  krippendorffAlpha,
  rawAgreement,
} from "./coefficients.ts";
export { type RaterAgreement, type RaterOptions, raterAgreement } from "./estimates.ts";
export type { Rating, Ratings } from "./ratings.ts";
