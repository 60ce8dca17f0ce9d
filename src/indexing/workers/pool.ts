import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { minBy, sum, sumBy } from "es-toolkit";
import {
  msOf,
  type Order,
  perform,
  type Runaway,
  type Tasks,
  type WorkerOrder,
  type WorkerReply,
  type WorkerSetup,
} from "./tasks";
import { claim, newTicket, type Ticket } from "./ticket";
import type { Workshop } from "./workshop";

// Piscina and Tinypool leave the calling thread idle. Here it works too, which on two cores spares every command the
// start and the memory of one more thread, and a small question needs no worker at all.

interface PoolOptions {
  workshop: Workshop;
  /** Without it, the calling thread does all the work. */
  workerFile: string | undefined;
  setup: WorkerSetup;
  /** A thread that answers an editor leaves all but small tasks to the workers. */
  thisThread: "helps" | "stays free";
  msPerThread?: number;
  signal: AbortSignal | undefined;
  onRunaway(runaway: Runaway): void;
}

interface Batch {
  order: Order;
  ms: number;
  resolve(results: unknown[]): void;
  reject(reason: unknown): void;
}

type HandedBatch = Batch & { ticket: Ticket };

/** Starting a worker takes about this long. */
const MS_PER_THREAD = 55;
/** More threads than this wait for the disk or for memory, and each costs some of its own. */
const MAX_THREADS = 6;
/** Small inputs are grouped up to this, so that they do not cost a message each. */
const BATCH_MS = 15;
/** A worker holds a second batch, so that it never waits for a message. */
const BATCHES_IN_HAND = 2;
/** A thread that helps may be this long about work of its own, and hands nothing out meanwhile. */
const BUSY_MS = 100;
/** Enough for the objects of one piece of a dump to die young. V8's default would give each worker 48 MB. */
const YOUNG_GENERATION_MB = 24;
const IDLE_MS = 10_000;

/** Runs the tasks of one run on all cores. Workers start when there is enough to do, and end when there is nothing. */
export class Pool {
  readonly #options: PoolOptions;
  /** Each live worker, and the batches that it was given. */
  readonly #inHand = new Map<Worker, HandedBatch[]>();
  #queue: Batch[] = [];
  #isTurnDue = false;
  #hasLostWorker = false;
  #hasWarmWorker = false;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  /** Starts as many workers as so much work is worth. */
  prepareFor(ms: number): void {
    this.#startWorkers(ms);
    this.#handOut();
  }

  #startWorkers(ms: number): void {
    const { workerFile, thisThread, msPerThread = MS_PER_THREAD } = this.#options;
    if (workerFile === undefined || this.#hasLostWorker) return;
    const room = Math.min(availableParallelism(), MAX_THREADS) - (thisThread === "helps" ? 1 : 0);
    while (this.#inHand.size < Math.min(Math.floor(ms / msPerThread), room)) this.#startWorker(workerFile);
  }

  /** Gives a result for each input, in their order. `onDone` hears of each batch as it ends. */
  async run<Name extends keyof Tasks>(
    name: Name,
    inputs: readonly Tasks[Name][0][],
    shared: Tasks[Name][1],
    onDone?: (inputs: readonly Tasks[Name][0][], results: Tasks[Name][2][]) => void,
  ): Promise<Tasks[Name][2][]> {
    const { signal, msPerThread = MS_PER_THREAD } = this.#options;
    signal?.throwIfAborted();
    const costs = inputs.map((input) => msOf(name, input, shared));
    // A worker that is still starting would keep this thread waiting for longer than the work takes.
    const mayWait = this.#hasWarmWorker || this.#options.thisThread === "stays free";
    const isSmall = name !== "scan" && sum(costs) < (mayWait ? msPerThread / 4 : msPerThread);
    if (isSmall) return this.runHere(name, inputs, shared);

    const batches: Batch[] = [];
    const results = grouped(inputs, costs).map(async ({ group, ms }) => {
      const order = { name, inputs: group, shared };
      const done = await new Promise<unknown[]>((resolve, reject) => batches.push({ order, ms, resolve, reject }));
      signal?.throwIfAborted();
      onDone?.(group, done as Tasks[Name][2][]);
      return done as Tasks[Name][2][];
    });
    // In an editor, somebody is waiting for the answer to the newest question, while a scan goes on.
    const goesFirst = name !== "scan" && this.#options.thisThread === "stays free";
    this.#queue = goesFirst ? [...batches, ...this.#queue] : [...this.#queue, ...batches];
    const stop = (): void => this.#stop(signal?.reason);
    signal?.addEventListener("abort", stop);
    try {
      this.#startWorkers(sum(costs));
      // A scan's first batch is its longest, and this thread has already started.
      if (name === "scan" && this.#options.thisThread === "helps") this.#takeTurn();
      else this.#handOut();
      return (await Promise.all(results)).flat();
    } finally {
      signal?.removeEventListener("abort", stop);
      this.#queue = this.#queue.filter((batch) => !batches.includes(batch));
    }
  }

  runHere<Name extends keyof Tasks>(
    name: Name,
    inputs: readonly Tasks[Name][0][],
    shared: Tasks[Name][1],
  ): Tasks[Name][2][] {
    return perform({ name, inputs, shared }, this.#options.workshop);
  }

  #startWorker(workerFile: string): void {
    const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB };
    const worker = new Worker(workerFile, { workerData: this.#options.setup, resourceLimits });
    worker.on("message", (reply: WorkerReply) => this.#receive(worker, reply));
    worker.on("error", () => this.#lose(worker)).on("exit", () => this.#lose(worker));
    this.#inHand.set(worker, []);
  }

  /** A worker gets enough to be busy for as long as this thread is. */
  #handOut(busyMs = 0): void {
    const wantedMs = this.#options.thisThread === "helps" ? Math.max(busyMs, BUSY_MS) : 0;
    const wantsMore = (held: Batch[]): boolean =>
      held.length < BATCHES_IN_HAND || sumBy(held, ({ ms }) => ms) < wantedMs;
    for (let neediest; (neediest = minBy([...this.#inHand], ([, held]) => sumBy(held, ({ ms }) => ms)));) {
      const [worker, held] = neediest;
      const batch = held.length === 0 ? this.#next() : wantsMore(held) ? this.#queue.shift() : undefined;
      if (!batch) break;
      const ticket = newTicket();
      held.push({ ...batch, ticket });
      worker.postMessage({ ...batch.order, ticket } satisfies WorkerOrder);
    }
    // A worker with nothing in hand must not keep the process alive.
    for (const [worker, { length }] of this.#inHand) worker[length > 0 ? "ref" : "unref"]();
    clearTimeout(this.#idleTimer);
    const isIdle = this.#inHand.size > 0 && [...this.#inHand.values()].every(({ length }) => length === 0);
    if (isIdle) this.#idleTimer = setTimeout(() => this.#endWorkers(), IDLE_MS).unref();
    if (this.#options.thisThread === "helps" || this.#inHand.size === 0) this.#takeTurn();
  }

  /** Once the queue is empty, whoever is free takes over a batch that a worker has not begun. */
  #next(): Batch | undefined {
    if (this.#queue.length > 0) return this.#queue.shift();
    for (const held of this.#inHand.values()) {
      const waiting = held.findIndex(({ ticket }, place) => place > 0 && claim(ticket));
      if (waiting >= 0) return held.splice(waiting, 1)[0];
    }
    return undefined;
  }

  /** One batch in each round of the event loop, so that workers' replies and other questions come in between. */
  #takeTurn(): void {
    const isWaiting = this.#queue.length > 0 || [...this.#inHand.values()].some(({ length }) => length > 1);
    if (this.#isTurnDue || !isWaiting) return;
    this.#isTurnDue = true;
    setImmediate(() => {
      this.#isTurnDue = false;
      const batch = this.#next();
      if (!batch) return;
      this.#handOut(batch.ms);
      try {
        batch.resolve(perform(batch.order, this.#options.workshop));
      } catch (error) {
        batch.reject(error);
      }
      this.#handOut();
    });
  }

  #receive(worker: Worker, reply: WorkerReply): void {
    if ("problem" in reply) return this.#options.onRunaway(reply);
    this.#hasWarmWorker = true;
    const batch = this.#inHand.get(worker)?.shift();
    if ("error" in reply) batch?.reject(new Error(reply.error));
    else batch?.resolve(reply.results);
    this.#handOut();
  }

  /** Its work goes to the others, or to this thread, where whatever killed it can be reported. */
  #lose(worker: Worker): void {
    const batches = this.#inHand.get(worker);
    if (!batches) return;
    this.#hasLostWorker = true;
    this.#inHand.delete(worker);
    this.#queue.unshift(...batches);
    this.#handOut();
  }

  #stop(reason: unknown): void {
    for (const batch of [...this.#queue.splice(0), ...[...this.#inHand.values()].flat()]) batch.reject(reason);
    this.#endWorkers();
  }

  #endWorkers(): void {
    for (const worker of this.#inHand.keys()) void worker.terminate();
    this.#inHand.clear();
    this.#hasWarmWorker = false;
  }
}

function grouped<Input>(inputs: readonly Input[], costs: readonly number[]): { group: Input[]; ms: number }[] {
  const batches: { group: Input[]; ms: number }[] = [];
  inputs.forEach((input, index) => {
    let open = batches.at(-1);
    const ms = costs[index] ?? 0;
    if (!open || open.ms + ms > BATCH_MS) batches.push((open = { group: [], ms: 0 }));
    open.group.push(input);
    open.ms += ms;
  });
  return batches;
}
