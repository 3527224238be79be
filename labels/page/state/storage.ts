/** A browser may forbid storage, or have none left. The page then works, and only forgets on a reload. */
export function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
