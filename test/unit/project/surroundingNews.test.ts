import { expect, test } from "vitest";
import { surroundingNews, withSurroundingNews } from "../../../src/domain/project/surroundingNews.ts";

const around = (session: string, ports: number[] = []) => ({
  session,
  checkout: null,
  servers: ports.map((port) => ({ port, url: `http://localhost:${port}` })),
  conflict: null,
});

test("a window that is sent only what changed holds what the host does", () => {
  const [first, second, serving] = [around("a"), around("b"), around("b", [3000])];
  const steps = [[first], [first, second], [serving, first], [serving], []];
  let held = new Map([["of the last host", around("of the last host")]]);

  const sent = steps.map((now, index) => {
    const news = surroundingNews(steps[index - 1], now);
    held = withSurroundingNews(held, news);
    expect(held).toEqual(new Map(now.map((surrounding) => [surrounding.session, surrounding])));
    return news.changed;
  });
  expect(sent).toEqual([[first], [second], [serving], [], []]);
});
