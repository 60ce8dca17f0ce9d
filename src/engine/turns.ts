/** A person is waiting for what is `urgent`, and nobody for what is `idle`. */
const PRIORITIES = ["urgent", "normal", "idle"] as const;

export type Priority = (typeof PRIORITIES)[number];

/**
 * Shares a thread between tasks. Only one goes on in each round of the event loop, so that a hover that arrives
 * meanwhile overtakes a screenful of lenses.
 */
export class Turns {
  readonly #waiting: Record<Priority, (() => void)[]> = { urgent: [], normal: [], idle: [] };
  #isScheduled = false;

  take(priority: Priority): Promise<void> {
    return new Promise((resolve) => {
      this.#waiting[priority].push(resolve);
      this.#schedule();
    });
  }

  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      const queue = PRIORITIES.map((priority) => this.#waiting[priority]).find(({ length }) => length > 0);
      if (!queue) return;
      queue.shift()?.();
      this.#schedule();
    });
  }
}
