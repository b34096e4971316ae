import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { BriefFailed, Sessions } from "../../services/Sessions.ts";
import { NotATerminal, Terminals } from "../../services/Terminals.ts";

/** An agent behind a session, with no terminal. The test plays it. */
export class FakeAgent {
  /** The briefs that it has been given. */
  readonly briefs: string[] = [];
  readonly id: string;
  readonly cwd: string;
  readonly #host;
  readonly #agent;
  #state = "idle";
  #prompt = "ready";
  #question = null;
  #asked = 0;
  #turn = null;
  #changed = Deferred.makeUnsafe<void>();

  constructor(host, agent, cwd: string) {
    this.id = host.id;
    this.cwd = cwd;
    this.#host = host;
    this.#agent = agent;
  }

  finish(reply: string | null) {
    this.#set("done", "ready");
    Deferred.doneUnsafe(this.#turn, Effect.succeed(reply));
  }

  fail(message: string) {
    this.#set("error", "ready");
    Deferred.doneUnsafe(this.#turn, Effect.fail(new BriefFailed({ message })));
  }

  ask(text: string, options: string[], kind = "choice") {
    const id = `q${this.id}-${++this.#asked}`;
    const forPeopleOnly = kind !== "choice";
    this.#set("question", "dialog", {
      id,
      session: this.id,
      text,
      options,
      kind,
      detail: "",
      forPeopleOnly,
      since: 0,
    });
  }

  /** Its dialog has closed. */
  goOn() {
    this.#set(...(this.#turn ? ["working", "busy"] : ["idle", "ready"]));
  }

  linger() {
    this.#set("idle", "starting");
  }

  exit() {
    this.#set("exited", "absent");
  }

  #set(state: string, prompt: string, question = null) {
    const changed = this.#changed;
    this.#changed = Deferred.makeUnsafe();
    this.#state = state;
    this.#prompt = prompt;
    this.#question = question;
    this.#host.changed();
    Deferred.doneUnsafe(changed, Effect.void);
  }

  #deliver(brief: string, report) {
    return Effect.gen({ self: this }, function* () {
      while (this.#prompt !== "ready") {
        const changed = this.#changed;
        yield* report({ step: "waiting", on: this.#prompt === "absent" ? "starting" : this.#prompt });
        yield* Deferred.await(changed);
      }
      this.#turn = Deferred.makeUnsafe();
      this.briefs.push(brief);
      this.#set("working", "busy");
      yield* report({ step: "delivered" });
      yield* report({ step: "started" });
      return yield* Deferred.await(this.#turn);
    });
  }

  driver() {
    return {
      state: () => ({
        name: this.#agent.name,
        cwd: this.cwd,
        agent: this.#agent,
        status: { state: this.#state, reason: this.#state, source: "program", since: 0 },
        unread: false,
        question: null,
        panes: [],
        layout: null,
        prompt: this.#prompt,
        changes: [],
      }),
      saved: () => ({ agent: this.#agent, cwd: this.cwd }),
      read: () => Effect.succeed("Its last words"),
      settle: Effect.void,
      wake: Effect.void,
      discard: Effect.void,
      setWatched() {},
      recipient: Effect.succeed(this.id),
      deliver: (_recipient, brief, report) => this.#deliver(brief, report),
      questions: () => (this.#question ? [this.#question] : []),
      answer: () => Effect.sync(() => this.goOn()),
    };
  }
}

/** A `Terminals` whose every session is a `FakeAgent`. `onStart` sees each before its card is there. */
export function fakeTerminals(onStart: (agent: FakeAgent) => void = () => {}) {
  const agents = new Map<string, FakeAgent>();

  function start(host, { agent, cwd }) {
    const fake = new FakeAgent(host, agent, cwd);
    agents.set(host.id, fake);
    onStart(fake);
    return Effect.succeed(fake.driver());
  }

  const make = Effect.gen(function* () {
    const sessions = yield* Sessions;
    yield* sessions.registerDriver("fake", start);
    return {
      create({ program, folder, name, caller }) {
        const saved = {
          agent: { id: program.agent.id, name: program.agent.name },
          cwd: folder ?? caller.cwd,
        };
        return sessions.add({
          id: `s${agents.size + 1}`,
          name,
          driver: "fake",
          make: (host) => start(host, saved),
        });
      },
      find: () => Effect.fail(new NotATerminal({ message: "That session is not a terminal." })),
      addVariables: () => Effect.void,
      variablesOf: () => Effect.succeed({}),
      sweep: Effect.void,
    };
  });

  return { layer: Layer.effect(Terminals, make), agents };
}
