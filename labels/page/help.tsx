import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { acting } from "./actions.ts";
import { BINDINGS } from "./keys.ts";
import type { Session } from "./state/session.ts";

const SIGNS: Readonly<Record<string, string>> = { ArrowLeft: "←", ArrowRight: "→" };

export function Help({ session }: { session: Session }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = acting(session, () => {
    session.helping = false;
  });
  return (
    <dialog ref={dialog} onClose={close} aria-label="Keys">
      <dl>
        {BINDINGS.map(({ keys, does }) => (
          <div key={does}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{SIGNS[key] ?? key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <button type="button" onClick={close}>
        Close <kbd>Esc</kbd>
      </button>
    </dialog>
  );
}
