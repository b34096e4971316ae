import * as Effect from "effect/Effect";
import { Remotes } from "../../../services/Remotes.ts";
import { foldedName } from "../../domain/remote/machine.ts";
import type { Handlers } from "../handlers.ts";

export const machineHandlers: Handlers<Remotes> = {
  "remote add": Effect.fnUntraced(function* ({ name, target, install }, { environment }) {
    const remotes = yield* Remotes;
    const machine = yield* remotes.add(name, target, environment);
    return install && machine.state === "missing"
      ? yield* remotes.install(name, false, environment)
      : machine;
  }),

  "remote list": () => Remotes.use(({ list }) => list),
  "remote remove": ({ name }) =>
    Remotes.use(({ remove }) => Effect.as(remove(name), { name: foldedName(name) })),
  "remote connect": ({ name }, { environment }) => Remotes.use(({ connect }) => connect(name, environment)),
  "remote disconnect": ({ name }) => Remotes.use(({ disconnect }) => disconnect(name)),
  "remote install": ({ name, restart = false }, { environment }) =>
    Remotes.use(({ install }) => install(name, restart, environment)),
  "remote reply": ({ name, prompt, answer }) => Remotes.use(({ reply }) => reply(name, prompt, answer)),

  "remote askpass": Effect.fnUntraced(function* ({ prompt }, { environment = {} }) {
    return { answer: yield* (yield* Remotes).ask(prompt, environment) };
  }),
};
