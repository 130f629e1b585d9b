// A page that is made from more than the view is fetched again whenever the chronicle changes.

import { keepingPlace } from "./anchoring.js";
import { keepingFocus } from "./focus.js";
import { morph } from "./morph.js";
import { toast } from "./notices.js";
import { whenBehind } from "./refetching.js";

const main = document.getElementById("main");
let shown = document.querySelector("[data-as-of]").dataset.asOf;
const version = () => document.getElementById("chronicle-version").dataset.version;

whenBehind(
  () => version() !== shown,
  async () => {
    const wanted = version();
    const response = await fetch(location.href);
    if (response.status === 404) {
      toast("This page is no longer in the chronicle.");
    } else if (response.ok) {
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("main");
      keepingPlace(() => keepingFocus([main], () => morph(main, fresh.innerHTML)));
      document.dispatchEvent(new Event("updated"));
    } else {
      throw new Error(response.statusText);
    }
    shown = wanted;
  },
);
