/** The phone's page. It is built apart from the window's, so no terminal is in it. */
import "../kit/fonts.css";
import "../kit/base.css";
import "../kit/controls.css";
import { render } from "preact";
import { applyAppearance } from "../state/appearance.ts";
import { followLanguage } from "../state/language.ts";
import { connect } from "./connect.ts";
import { Phone } from "./Phone.tsx";
import "./phone.css";

applyAppearance();
connect();
await followLanguage();
render(<Phone />, document.getElementById("app") as HTMLElement);
