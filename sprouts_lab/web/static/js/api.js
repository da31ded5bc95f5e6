// Asking the server. Every job answers with lines of JSON; a line with an `error` is thrown.

import { sentence, toast } from "./dom.js";

/** Something that the user should be told. It may have `at` in the picture, or a `line`. */
export class Refusal extends Error {
  constructor({ message, ...place }) {
    super(sentence(message));
    Object.assign(this, place);
  }
}

const UNREACHABLE = "Sprouts Lab is not running. Start it again and reload; your work is kept";

export async function* stream(job, request, signal) {
  for await (const line of lines(job, request, signal)) {
    signal?.throwIfAborted();
    const answer = JSON.parse(line);
    if (answer.error) throw new Refusal(answer.error);
    yield answer;
  }
  signal?.throwIfAborted();
}

export async function ask(job, request, signal) {
  let last;
  for await (const answer of stream(job, request, signal)) last = answer;
  return last;
}

async function* lines(job, request, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const body = JSON.stringify(request);
    const response = await fetch(`api/${job}`, { method: "POST", headers, body, signal });
    if (!response.ok) throw new Refusal({ message: await response.text() });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk; !(chunk = await reader.read()).done;) {
      const whole = (rest + chunk.value).split("\n");
      rest = whole.pop();
      yield* whole;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof Refusal ? error : new Refusal({ message: UNREACHABLE });
  }
}

/** Runs one piece of work at a time: a new one cancels the last, on the server too. */
export class Task {
  #controller;

  cancel() {
    this.#controller?.abort();
  }

  async run(work, onRefusal = (refusal) => toast(refusal.message)) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      onRefusal(error);
    }
  }
}
