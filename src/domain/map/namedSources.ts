/** Reads sources as people write them: one by one, or inside a description. */
import * as Result from "effect/Result";
import { lastName } from "../text/lastName.ts";
import { claimId, slugOf } from "./ids.ts";
import { quote } from "./soundness.ts";
import type { Source } from "./source.ts";

/** A folder's address is still as it was typed. */
export type NamedSource = Omit<Source, "id">;

const GITHUB =
  /^(?:github:|(?:(?:https?|ssh|git):\/\/)?(?:[^@/\s]+@)?(?:www\.)?github\.com[:/])([a-z\d][\w-]*\/[\w.-]+?)(?:\.git)?(?:[/#?].*)?$/i;
const HEROKU =
  /^(?:heroku:|(?:https?:\/\/)?(?:dashboard\.heroku\.com\/apps|git\.heroku\.com)\/)([a-z][a-z\d-]*)(?:\.git|\/.*)?$/i;

/** Newer apps have twelve hex digits after their name. */
const HEROKU_HOST = /^(?:https?:\/\/)?([a-z][a-z\d-]*?)(?:-[\da-f]{12})?\.herokuapp\.com(?:\/.*)?$/i;

const WORDS = /"([^"\n]+)"|`([^`\n]+)`|“([^”\n]+)”|([^\s<>()[\]"`]+)/g;
const FOLDER = /^(?:~[\\/].|\.{1,2}[\\/].|\/[^/]+\/.|[a-z]:[\\/].)/i;
const NAMED_APPS =
  /\bheroku apps?(?: is| are| called| named|:)* +((?:[`"']?[a-z][a-z\d-]+[`"']?(?:, and |, | and )?)+)/gi;
const NAMED_REPOSITORY =
  /\b(?:github(?: at)?|repo|repository)(?: is|:)? +[`"']?([a-z\d][\w-]*\/[\w.-]*[\w])(?![\w/])/gi;

/** What follows "Heroku app" in a sentence that names none. */
const NOT_A_NAME =
  /^(?:an?|and|are|as|at|backed|behind|but|by|deployed|for|from|has|hosts|in|is|it|on|or|plus|running|runs|serves|serving|that|the|to|uses|using|where|which|with)$/;

export function githubRepositoryOf(address: string): string | undefined {
  return GITHUB.exec(address)?.[1];
}

export function readSource(typed: string): Result.Result<NamedSource, string> {
  const text = typed.trim();
  const repository = githubRepositoryOf(text);
  const app = HEROKU.exec(text)?.[1];
  if (repository !== undefined) {
    return Result.succeed({ kind: "github", address: repository });
  }
  if (app !== undefined) {
    return Result.succeed({ kind: "heroku", address: app.toLowerCase() });
  }
  if (text !== "" && !/^(?:github:|heroku:|[a-z][a-z\d+.-]+:\/\/)/i.test(text)) {
    return Result.succeed({ kind: "folder", address: text });
  }

  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.username || url?.password) {
    return Result.fail(
      `The address of ${url.host} holds a user or a password, which a map would store. Leave it out.`,
    );
  }
  return url !== undefined && /^https?:$/.test(url.protocol)
    ? Result.succeed({ kind: "url", address: url.href })
    : Result.fail(
        `${quote(text)} is no source. Give a folder, github:owner/name, heroku:name or an http(s) URL.`,
      );
}

function sourcesInWord(word: string): NamedSource[] {
  const app = HEROKU_HOST.exec(word)?.[1]?.toLowerCase();
  const source = Result.getOrUndefined(readSource(word));
  const isMeant = source !== undefined && (source.kind !== "folder" || FOLDER.test(word));
  return [
    ...(app === undefined ? [] : [{ kind: "heroku", address: app } as const]),
    ...(isMeant ? [source] : []),
  ];
}

/** After the first, a name must look like one: in "app shop, and billing goes through…" only shop is. */
function appsIn(list: string): NamedSource[] {
  const names = list.toLowerCase().split(/, and |, | and /);
  return names
    .filter((name, index) => (index === 0 ? !NOT_A_NAME.test(name) : /[`"'\d-]/.test(name)))
    .map((name) => ({ kind: "heroku", address: name.replace(/[`"']/g, "") }));
}

export function sourcesInDescription(about: string): NamedSource[] {
  const words = [...about.matchAll(WORDS)].map(
    ([, double, code, curly, bare = ""]) =>
      double ?? code ?? curly ?? bare.replace(/^'|(?<![.,;:!?'])[.,;:!?']+$/g, ""),
  );
  return [
    ...words.flatMap(sourcesInWord),
    ...[...about.matchAll(NAMED_REPOSITORY)].map(
      ([, address = ""]) => ({ kind: "github", address }) as const,
    ),
    ...[...about.matchAll(NAMED_APPS)].flatMap(([, list = ""]) => appsIn(list)),
  ];
}

export function isSameSource(first: NamedSource, second: NamedSource): boolean {
  const fold = ({ kind, address }: NamedSource) => (kind === "github" ? address.toLowerCase() : address);
  return first.kind === second.kind && fold(first) === fold(second);
}

/** The last name of a folder or a repository, an app's name, or a URL's host. */
export function shortName({ kind, address }: NamedSource): string {
  const host = kind === "url" && URL.canParse(address) ? new URL(address).host : undefined;
  return host ?? lastName(address);
}

export function identify(source: NamedSource, others: ReadonlyArray<Source>): Source {
  const name = source.kind === "folder" ? shortName(source) : `${source.kind} ${shortName(source)}`;
  return { id: claimId([slugOf(name, "folder")], new Set(others.map(({ id }) => id))), ...source };
}
