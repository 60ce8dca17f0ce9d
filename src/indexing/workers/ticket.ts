/** Shared by two threads, of which the first to claim it does the work that it stands for. */
export type Ticket = Int32Array;

export function newTicket(): Ticket {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

export function claim(ticket: Ticket): boolean {
  return Atomics.exchange(ticket, 0, 1) === 0;
}
