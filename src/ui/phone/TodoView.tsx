import { TriangleAlert } from "lucide-preact";
import { useState } from "preact/hooks";
import { splitOrigin } from "../../domain/todo/sources.ts";
import { Banner } from "../kit/Banner.tsx";
import { EmptyState } from "../kit/EmptyState.tsx";
import { MessageField } from "../kit/MessageField.tsx";
import { addTodo, isTodoLoaded, tickTodo, todoItems, todoProblem } from "../state/todo.ts";
import { t, tReceived } from "../state/translate.ts";
import { Scroller } from "./Scroller.tsx";

export function TodoView() {
  const [text, setText] = useState("");

  function add(): void {
    addTodo(text);
    setText("");
  }

  return (
    <>
      {todoProblem.value && (
        <Banner icon={TriangleAlert} tone="error">
          {tReceived(todoProblem.value.message)}
        </Banner>
      )}
      {isTodoLoaded.value && todoItems.value.length === 0 ? (
        <EmptyState pose="idle" title={t("Nothing to do.")} text={t("Add an item below.")} />
      ) : (
        <Scroller>
          <ul>
            {todoItems.value.map((item, index) => (
              <li key={index}>
                <label class="phone-todo">
                  <input type="checkbox" checked={item.done} onChange={() => tickTodo(item)} />
                  <span>{splitOrigin(item.text).title}</span>
                </label>
              </li>
            ))}
          </ul>
        </Scroller>
      )}
      <div class="phone-foot">
        <MessageField
          label={t("Add an item")}
          text={text}
          command="todo add"
          canSend={isTodoLoaded.value && text.trim() !== ""}
          onText={setText}
          onSend={add}
        />
      </div>
    </>
  );
}
