import type { Edit, Save } from "../../schemas.ts";
import type { Receipt } from "../../server/protocol.ts";
import { postSave, Refusal } from "./api.ts";
import { withStorage } from "./storage.ts";

interface Letter {
  readonly item: string;
  readonly save: Save;
}

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 4000;

/** Sends saves in order, each until the server confirms it. Unsent ones outlive a reload. */
export class Outbox {
  /** Why the oldest save has not gone through yet. */
  failure?: string;
  /** Why the server turned a save down for good. */
  refusal?: string;
  readonly #prefix: string;
  readonly #letters: Letter[];
  readonly #settled: (item: string, receipt?: Receipt) => void;
  #clock = 0;
  #sending = false;

  constructor(desk: string, settled: (item: string, receipt?: Receipt) => void) {
    this.#prefix = `gatebench:${desk}:`;
    this.#settled = settled;
    const stored = (storage: Storage): Letter[] =>
      Object.keys(storage)
        .filter((key) => key.startsWith(this.#prefix))
        .sort()
        .map((key) => JSON.parse(storage[key]));
    this.#letters = withStorage(stored) ?? [];
    void this.#send();
  }

  get size(): number {
    return this.#letters.length;
  }

  waiting(item: string): Edit[] {
    return this.#letters.filter((letter) => letter.item === item).map(({ save }) => save);
  }

  add(item: string, edit: Edit): void {
    this.#clock = Math.max(Date.now(), this.#clock + 1);
    const key = `${this.#clock}-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
    const letter = { item, save: { ...edit, key } };
    this.#letters.push(letter);
    withStorage((storage) => storage.setItem(this.#prefix + key, JSON.stringify(letter)));
    void this.#send();
  }

  async #send(): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    for (let letter = this.#letters[0]; letter; letter = this.#letters[0]) {
      const { item, save } = letter;
      const receipt = await this.#deliver(letter);
      this.failure = undefined;
      this.#letters.shift();
      withStorage((storage) => storage.removeItem(this.#prefix + save.key));
      this.#settled(item, receipt);
    }
    this.#sending = false;
  }

  async #deliver({ item, save }: Letter): Promise<Receipt | undefined> {
    for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      try {
        return await postSave(item, save);
      } catch (error) {
        if (error instanceof Refusal) {
          this.refusal = error.message;
          return undefined;
        }
        this.failure = (error as Error).message;
        this.#settled(item);
        await new Promise((resume) => setTimeout(resume, wait));
      }
    }
  }
}
