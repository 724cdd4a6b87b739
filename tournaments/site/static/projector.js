// Turns the projector's pages: each table flows through columns, and a page is one screenful of them.
"use strict";
{
  const SECONDS_A_PAGE = 10;
  const pause = document.getElementById("pause");
  const screen = () => document.getElementById("screen");
  let slide = 0, page = 0;

  /** Shows the current page, and says whether there is one. */
  function show() {
    const sections = [...screen().querySelectorAll("section")];
    sections.forEach((section, index) => (section.hidden = index !== slide));
    const sheet = sections[slide]?.querySelector(".sheet");
    if (!sheet) return false;
    const step = sheet.clientWidth + parseFloat(getComputedStyle(sheet).columnGap);
    const pages = Math.ceil(sheet.scrollWidth / step - 0.01);
    if (page >= pages) {
      [slide, page] = [slide + 1, 0];
      return show();
    }
    sheet.firstElementChild.style.translate = `${-page * step}px`;
    sections[slide].querySelector(".page").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
    return true;
  }

  async function turn(pages) {
    await refresh("#screen", screen().dataset.url);
    page += pages;
    screen().querySelectorAll(".sheet > *").forEach((table) => (table.style.translate = ""));
    if (show()) return;
    await refresh("#screen", screen().dataset.next);
    slide = page = 0;
    show();
  }

  const paused = () => pause.getAttribute("aria-pressed") === "true";
  pause.addEventListener("click", () => pause.setAttribute("aria-pressed", !paused()));
  document.addEventListener("keydown", ({ key }) => key === "ArrowRight" && turn(1));
  addEventListener("resize", () => turn(0));
  setInterval(() => turn(paused() ? 0 : 1), SECONDS_A_PAGE * 1000);
  document.body.classList.add("paging");
  show();
}
