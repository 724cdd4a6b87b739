// Turns the projector's pages. Each section of the page holds one table, which is cut into columns that fit the screen.
// CSS columns cannot do the cutting: Firefox never breaks a table across them.
"use strict";
{
  const SECONDS_A_PAGE = 10;
  const MOST_COLUMNS = 3;
  const pause = document.getElementById("pause");
  const screen = () => document.getElementById("screen");
  const layouts = new WeakMap();
  let slide = 0, page = 0;

  /** Lays the table out at the width of one column, and gives the rows of each column. */
  function measure(sheet, table, across) {
    sheet.style.setProperty("--columns", across);
    sheet.replaceChildren(table);
    const height = (element) => element.getBoundingClientRect().height;
    const room = sheet.clientHeight - height(table.tHead) - 2;
    const columns = [];
    let used = Infinity;
    const rows = [...table.tBodies[0].rows];
    for (const [index, row] of rows.entries()) {
      // A team match stays in one column with its boards, if it fits into one.
      const whole = rows.slice(index, index + Number(row.dataset.rows ?? 1)).reduce((sum, each) => sum + height(each), 0);
      if (used + (whole > room ? height(row) : whole) > room) {
        columns.push([]);
        used = 0;
      }
      columns[columns.length - 1].push(row);
      used += height(row);
    }
    const widths = [...table.tHead.rows[0].cells].map((cell) => cell.getBoundingClientRect().width);
    const fits = table.offsetWidth <= parseFloat(getComputedStyle(sheet).gridTemplateColumns) + 1;
    return { across, columns, widths, fits, pages: Math.ceil(columns.length / across) };
  }

  /** Long names wrap in narrow columns, so more columns do not always save pages. Takes as few as do. */
  function layoutOf(sheet) {
    const size = `${sheet.clientWidth} ${sheet.clientHeight}`;
    const known = layouts.get(sheet);
    if (known?.size === size) return known;
    const table = known?.table ?? sheet.querySelector("table");
    let best = measure(sheet, table, 1);
    for (let across = 2; across <= MOST_COLUMNS && best.pages > 1; across++) {
      const tried = measure(sheet, table, across);
      if (tried.fits && tried.pages < best.pages) best = tried;
    }
    layouts.set(sheet, { ...best, size, table });
    return layouts.get(sheet);
  }

  function draw(sheet, { table, across, columns, widths }) {
    const tables = columns.slice(page * across, (page + 1) * across).map((rows) => {
      const part = table.cloneNode();
      part.append(table.tHead.cloneNode(true));
      part.createTBody().append(...rows.map((row) => row.cloneNode(true)));
      // With the widths of the whole table, every row is as high as it was measured.
      widths.forEach((width, index) => (part.rows[0].cells[index].style.width = `${width}px`));
      part.style.tableLayout = "fixed";
      return part;
    });
    sheet.style.setProperty("--columns", across);
    sheet.replaceChildren(...tables);
  }

  /** An announcement of many lines gets smaller type, so that it leaves most of the screen to the tables. */
  function fitAnnouncement() {
    const notice = screen().querySelector(".announcement");
    for (let percent = 100; notice && percent >= 40; percent -= 10) {
      notice.style.fontSize = `${percent}%`;
      if (notice.scrollHeight <= notice.clientHeight) return;
    }
  }

  /** Shows the current page, or the first of the next section. Says whether there was one left to show. */
  function show() {
    const sections = [...screen().querySelectorAll("section")];
    if (slide >= sections.length) return false;
    sections.forEach((section, index) => (section.hidden = index !== slide));
    fitAnnouncement();
    const sheet = sections[slide].querySelector(".sheet");
    const layout = sheet.querySelector("table") && layoutOf(sheet);
    const pages = layout?.pages ?? 1;
    if (page >= pages) {
      [slide, page] = [slide + 1, 0];
      return show();
    }
    if (layout) draw(sheet, layout);
    sections[slide].querySelector(".page").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
    return true;
  }

  async function turn(pages) {
    await refresh("#screen", screen().dataset.url);
    page += pages;
    if (show()) return;
    if (pages) await refresh("#screen", screen().dataset.next);
    slide = page = 0;
    show();
  }

  const paused = () => pause.getAttribute("aria-pressed") === "true";
  pause.addEventListener("click", () => {
    pause.setAttribute("aria-pressed", !paused());
    document.getElementById("paused").hidden = !paused();
  });
  document.addEventListener("keydown", ({ key }) => key === "ArrowRight" && turn(1));
  addEventListener("resize", () => show() || turn(0));
  setInterval(() => turn(paused() ? 0 : 1), SECONDS_A_PAGE * 1000);
  document.body.classList.add("paging");
  show();
}
