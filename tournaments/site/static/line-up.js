// A line-up in a few taps. Without this script each board is still chosen from its list.
"use strict";

for (const list of document.querySelectorAll(".line-up")) {
  const boards = [...list.querySelectorAll("select")];
  const roster = [...boards[0].querySelectorAll(":scope > option")].map(({ value }) => value).filter((id) => id !== "0");
  const sittingOut = new Set();
  let before = boards.map(({ value }) => value);

  const show = (players) => {
    boards.forEach((board, index) => (board.value = players[index]));
    before = players;
    // Releasing now would publish the stored line-up, and not the one on the screen.
    for (const button of document.querySelectorAll("[data-after-saving]")) button.disabled = true;
    // Saving one team's line-up would lose changes to the other's.
    for (const field of document.querySelectorAll(".line-up :is(select, button), [value=line-up]")) field.disabled = field.form !== boards[0].form;
    list.closest("form").querySelector("[value=line-up]")?.classList.add("primary");
  };

  boards.forEach((board, index) => {
    // A player who is chosen for a second board changes places with the one who was there.
    board.addEventListener("change", () => {
      const chosen = board.value;
      sittingOut.delete(chosen);
      show(before.map((player, at) => (at === index ? chosen : player === chosen && chosen !== "0" ? before[index] : player)));
    });

    const button = board.parentNode.querySelector("[data-sits-out]");
    button.hidden = false;
    button.addEventListener("click", () => {
      sittingOut.add(before[index]);
      const staying = before.filter((_player, at) => at !== index);
      const lowest = Math.max(...staying.map((player) => roster.indexOf(player)));
      const reserve = roster.find((player, place) => place > lowest && !sittingOut.has(player));
      show([...staying.filter((player) => player !== "0"), reserve ?? "0", ...staying.filter((player) => player === "0")]);
    });
  });
}
