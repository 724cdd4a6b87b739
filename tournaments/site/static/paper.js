// A loose page on the wall must say which round it is from, and a page's margin can be filled only through CSS.
"use strict";

document.documentElement.style.setProperty("--sheet", JSON.stringify(`${document.title} · `));
