import { isTemporary } from "../../reading/paths.ts";
import { filesChangedBy, type Invocation, resolvePath } from "../../shell/index.ts";

const REMOVER =
  /^(?:rm|rmdir|unlink|shred|rimraf|find|del|erase|rd|remove-item|python[\d.]*|node|ruby|perl)$/;
const DELETING = [
  /^git (?:clean(?: .*)? (?:-f|--force)|reset(?: .*)? --hard)(?: |$)/,
  /^gh (?:repo (?:delete|archive)|release delete)(?: |$)/,
  /^(?:vercel|netlify)(?: [a-z]+)? (?:rm|remove|sites:delete)(?: |$)/,
  /^(?:aws s3 r[mb]|gsutil r[mb]|terraform destroy|kubectl delete|npm unpublish)(?: |$)/,
];

function isScratch(path: string): boolean {
  return isTemporary(`${path}/`) || /^\/(?:private\/)?var\/folders\/|(?:^|\/)scratchpad(?:\/|$)/.test(path);
}

/** `line` is the invocation's plain form. */
export function deletes(invocation: Invocation, line: string, cwd: string): boolean {
  if (!REMOVER.test(invocation.name)) return DELETING.some((pattern) => pattern.test(line));
  // A project may itself lie in a temporary folder. Its files are not scratch for that.
  const inProject = (path: string): boolean =>
    !isScratch(path) || (!/^\/tmp\/?$/.test(cwd) && `${path}/`.startsWith(`${cwd}/`));
  return filesChangedBy(invocation).some(
    ({ kind, path }) => kind === "remove" && inProject(resolvePath(cwd, path)),
  );
}
