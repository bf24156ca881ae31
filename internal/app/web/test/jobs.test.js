// The main jobs, in a real browser against the real binary, at a person's pace: an action waits
// for the last only where a person would have to look.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isFirefox } from "./harness.js";
import { cellsOf, eventually, evolve, start, startTab } from "./page.js";

const gliderAt = (x, y) => cellsOf(x, y, ".O.", "..O", "OOO");
const FOLLOW = "[data-action=follow]";

test("a newcomer launches a glider, and moves through time", async (t) => {
  const tab = await startTab(t);
  const glider = gliderAt(-1, -1);
  await tab.doubleClick("Launch a glider");
  await tab.reads("#generation", /[1-9]/);
  await tab.click("Pause");
  await tab.click("Restart");
  await tab.shows(glider);
  await tab.press("g", "5", "2", "Escape", "g", "1", "0", "Enter", "n", "p", "p");
  await tab.shows(evolve(glider, 9));
  await tab.goTo("soon");
  await tab.reads("#notices", /soon: want a whole number/);
  await tab.page.focus("#speed");
  await tab.press("End");
  await tab.reads("#speed-text", "max");
});

test("steps back count from the goal on a slow board", async (t) => {
  const tab = await startTab(t, ["--soup", "8192x8192"]);
  await tab.goTo("1000");
  await tab.press("p", "p", "p");
  await tab.reads("#pace", /Paused/);
  await tab.reads("#generation", "997");
});

test("strokes draw and erase, belong to the timeline, and are undone whole", async (t) => {
  const tab = await startTab(t);
  const line = cellsOf(-2, 7, "OOOOO");
  await tab.drag(-2, 7, 2, 7);
  await tab.click("Erase");
  await tab.drag(1, 7, 4, 7);
  await tab.shows(cellsOf(-2, 7, "OOO"));
  await tab.press("n", "Control+z");
  await tab.shows(line);
  await tab.page.evaluate(() =>
    dispatchEvent(new KeyboardEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true })),
  );
  await tab.shows([]);

  await tab.press("d", "n", "n");
  await tab.drag(-1, 3, 1, 3);
  await tab.press("n", "p", "p", "p", "n", "n", "n");
  await tab.shows(cellsOf(0, 2, "O", "O", "O"));

  // Undo in mid-stroke leaves the rest of the stroke a change of its own.
  const { mouse } = tab.page;
  await mouse.move(...(await tab.pixelOf(5, 0)));
  await mouse.down();
  await tab.press("Control+z");
  await mouse.move(...(await tab.pixelOf(7, 0)));
  await mouse.up();
  await tab.reads("#population", "5");
  await tab.press("Control+z");
  await tab.shows(cellsOf(0, 2, "O", "O", "O"));
});

test("a double click does only what a click does", async (t) => {
  const tab = await startTab(t, ["block"]);
  await tab.doubleClick("Patterns");
  await tab.page.keyboard.type("pulsar");
  await tab.doubleClick("#classics .open");
  await tab.reads("#name", "Pulsar");
  await tab.click("Patterns");
  await tab.doubleClick("Add Block");
  await tab.doubleClick("Place");
  await tab.reads("#population", "52"); // the block is in the pulsar's empty middle
  await tab.click("Patterns");
  await tab.click("Add Block");
  await tab.reads("#identity", /place it/);
  await tab.doubleClick(await tab.pixelOf(20, 5));
  await tab.reads("#population", "56");
  assert.ok((await tab.cells()).includes("6,6"), "Place puts it where it was shown");

  await tab.download("rle", tab.doubleClick);
  await tab.click("#about");
  await tab.fill("#setup [name=rule]", "HighLife");
  await tab.doubleClick("Apply");
  await tab.reads("#setting", /B36/);
  await tab.press("Control+a");
  await tab.reads("#identity", /56 cells/);
  const rotate = await tab.find("Rotate clockwise");
  await tab.doubleClick(rotate);
  const [x, y] = await tab.find("Rotate clockwise");
  assert.ok(Math.hypot(x - rotate[0], y - rotate[1]) < 1, "the button stays under the pointer");
  await tab.reads("#identity", /56 cells/);

  await tab.press("d");
  await tab.click("Soup");
  await tab.fill("#soup [name=size]", "100 × 60");
  await tab.fill("#soup [name=density]", "0");
  await tab.doubleClick("Make soup");
  await tab.reads("#setting", "B36/S23 · torus 100 × 60");
  await tab.press("Control+z");
  await tab.reads("#population", "56");
});

test("a selection floats, turns, is cut and pasted, and comes back with Undo", async (t) => {
  const tab = await startTab(t, ["glider"]);
  const block = cellsOf(4, 0, "OO", "OO");
  await tab.drag(4, 0, 5, 0);
  await tab.drag(4, 1, 5, 1);
  await tab.click("Select");
  await tab.drag(0, 0, 2, 2);
  await tab.reads("#identity", "3 × 3 · 5 cells · glider, c/4 diagonal spaceship of period 4");
  await tab.page.click("#facts summary");
  await tab.reads("#facts-list", /xq4_153.*Mod\s*2.*Symmetry\s*C1/s);
  await tab.page.click("#facts summary");
  await tab.press(...Array(8).fill("Alt+ArrowRight"), "Control+z", "Alt+ArrowDown");
  await tab.shows([...block, ...gliderAt(7, 1)].sort());
  await tab.drag(8, 2, 10, 2);
  await tab.press("t", "y");
  await tab.shows([...block, ...cellsOf(9, 1, "OO.", "O.O", "O..")].sort());
  await tab.click("Cut");
  await tab.shows(block);
  await tab.reads("#notices", /Cut as RLE/);

  await tab.press("Control+v", "x");
  await tab.reads("#identity", /place it/);
  await tab.drag(-4, -2);
  await tab.shows([...block, ...cellsOf(-5, -3, ".OO", "O.O", "..O")].sort());

  await tab.drag(-12, -4, 13, 4);
  await tab.click("Fill at random");
  await tab.reads("#identity", /26 × 9 · \d{2,3} cells/);
  await tab.press(" ");
  await tab.reads("#identity", "26 × 9"); // any more would soon be false
});

test("the keyboard alone draws, selects and makes a soup", async (t) => {
  const tab = await startTab(t);
  await tab.press("Enter", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter", "n", "p");
  await tab.press("Shift+ArrowLeft", "Alt+ArrowDown");
  await tab.shows(cellsOf(0, 0, "O..", ".OO"));

  await tab.page.mouse.move(500, 300);
  await tab.page.mouse.wheel({ deltaX: 3000 });
  await tab.shows([]);
  await tab.press("Enter", "Enter"); // the first brings the cursor back into sight
  await eventually(async () => (await tab.cells()).length, 1);

  await tab.press("Tab", "Tab", "Tab", "Enter");
  await tab.has("#soup", "open", true);
  await tab.press("Enter");
  await tab.reads("#setting", "B3/S23 · torus 256 × 144");
  const unnamed = await tab.page.$$eval(
    "button, input:not([hidden]), select",
    (controls) =>
      controls.filter((c) => !c.ariaLabel && !c.textContent.trim() && !c.labels.length).length,
  );
  assert.equal(unnamed, 0);
});

test("a torus wraps strokes and selections, and every board takes the size it offers", async (t) => {
  const tab = await startTab(t, ["--board", "torus:12x10"]);
  await tab.press("Enter", "Escape"); // the welcome goes
  await tab.drag(10, 2, 13, 2);
  await tab.shows(cellsOf(0, 2, "OO........OO"));
  await tab.press("s");
  await tab.drag(11, 1, 13, 3);
  await tab.drag(12, 2, 13, 0);
  await tab.shows(["0,0", "1,0", "10,2", "2,0"]);
  await tab.click("Download");
  await tab.click("Only the selection");
  await tab.press("Escape");
  assert.equal((await tab.download("grid")).content, "3\n3\n---\nXXX\n---\n");

  await tab.click("#about");
  await tab.fill("#setup [name=size]", "2 x 2");
  await tab.press("Enter");
  await tab.reads("#setup .problem", /fit/);
  await tab.press("Escape");
  for (const kind of await tab.page.$$eval("#setup option[value]", (all) =>
    all.map((o) => o.value),
  )) {
    await tab.click("#about");
    await tab.page.select("#setup select", kind);
    await tab.click("Apply");
    await tab.reads("#setting", new RegExp(` · ${kind}`));
  }
});

test("a board is edited while HashLife runs it", async (t) => {
  const tab = await startTab(t, ["gosper-gun", "--engine", "hashlife"]);
  await tab.goTo("3e12");
  await tab.reads("#population", "500,000,000,036"); // a glider every 30 generations
  await tab.click("Play");
  await tab.click("Patterns");
  await tab.click("Add Block");
  await tab.drag(12, -3);
  await tab.goTo("6e12");
  await tab.reads("#population", "1,000,000,000,040");
});

test("following lasts through zooms and reloads, and ends with its ship", async (t) => {
  const tab = await startTab(t, ["glider"]);
  await tab.click("Follow a ship");
  await tab.has(FOLLOW, "ariaPressed", "true");
  await tab.page.mouse.move(60, 300);
  await tab.page.mouse.wheel({ deltaY: -300 });
  await tab.visit();
  await tab.goTo("2^60");
  const far = (cell) =>
    cell
      .split(",")
      .map((n) => BigInt(n) + 2n ** 58n)
      .join();
  await tab.shows(gliderAt(0, 0).map(far).sort());
  await tab.press("Control+a", "Delete");
  await tab.has(FOLLOW, "ariaPressed", "false");
});

test("the chart and the census say only what they know", async (t) => {
  const tab = await startTab(t);
  await tab.click("Patterns");
  await tab.page.keyboard.type("gun 1970 gosper");
  await tab.press("Enter");
  await tab.reads("#name", "Gosper glider gun");
  await tab.click("Patterns");
  await tab.page.keyboard.type("pentomino");
  await tab.press("Enter");
  await tab.click("Census");
  await tab.reads("#verdict", /settles at generation 1,103, into 25 objects/);
  await tab.reads("#objects", /^Blockxs4_338Gliderxq4_1536/);
  await tab.press("Escape");
  await tab.goTo("10000");
  await tab.has("#chart", "title", /of the 10,001 generations/);
  await tab.click("Census");
  await tab.reads("#verdict", /^By generation 10,000 it has already settled, into 25 objects/);
});

test("files open, drop and download, and their text stays text", async (t) => {
  const tab = await startTab(t);
  const markup = "<img src=x><b>bold</b>";
  await tab.open("a.rle", `#N ${markup}\n#C ${markup}\nx = 3, y = 3\nbo$2bo$3o!\n`);
  await tab.reads("#name", markup);
  await tab.click("#about");
  await tab.reads("#comments", `${markup}\n${markup}`);
  assert.equal((await tab.page.$$("img, b")).length, 0);
  await tab.press("Escape");

  await tab.open("bad.txt", "2\n2\nXX\nX?\n");
  await tab.reads("#reading .problem", /bad\.txt.*line 4/);
  await tab.open("pairs.txt", "2 1\n5 7\n");
  await tab.reads("#readings", /format xy.*format yx/);
  await tab.click("#readings button:nth-child(2)");
  await tab.shows(["1,2", "7,5"]);
  await tab.click("Read it another way");
  await tab.fill("#reading [name=skip]", "1");
  await tab.press("Enter");
  await tab.shows(["7,5"]);

  const drop = (isDirectory) =>
    tab.page.evaluate((isDirectory) => {
      const file = new File(["5\n5\n-----\n-----\n-XXX-\n-----\n-----\n"], "blinker.txt");
      const item = {
        kind: "file",
        getAsFile: () => file,
        webkitGetAsEntry: () => ({ isDirectory }),
      };
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { items: [item] } }));
    }, isDirectory);
  await drop(true);
  await tab.reads("#notices", /is a folder/);
  await drop(false);
  await tab.reads("#name", "blinker.txt");
  await tab.click("Step");
  const grid = await tab.download("grid");
  assert.deepEqual(grid, {
    name: "blinker-gen1.txt",
    content: "5\n5\n-----\n--X--\n--X--\n--X--\n-----\n",
  });
  assert.match((await tab.download("png")).content, /^.PNG/);
  assert.match((await tab.download("gif")).content, /^GIF89a/);
});

test("slow work shows until it is cancelled, and then changes nothing", async (t) => {
  const tab = await startTab(t, ["block"], { tunnel: true });
  tab.link.hold();
  await tab.press("n"); // what follows waits for its answer
  await tab.open("a.rle", "x = 3, y = 1\n3o!\n");
  await tab.reads("#work-text", "Opening a.rle…");
  await tab.click("Cancel");
  await tab.click("Soup");
  await tab.click("Make soup");
  await tab.reads("#soup .primary", "Working…");
  await tab.click("Cancel");
  await tab.has("#soup .primary", "textContent", "Make soup");
  tab.link.mend();
  await setTimeout(300);
  await tab.press("n");
  await tab.reads("#generation", "2");
  await tab.reads("#name", "Block");
});

test("a slow edit is cancelled, and then changes nothing", async (t) => {
  const tab = await startTab(t, ["--soup", "4096x4096", "--noise", "0.01"]);
  await tab.press("Control+a");
  await tab.reads("#identity", /4,096 × 4,096/);
  await tab.goTo("1e12");
  await tab.press("Delete"); // it waits for a seek that never ends
  await tab.click("Cancel");
  await tab.reads("#notices", /has not been made/);
  await tab.press(" ");
  await tab.reads("#pace", /Paused/);
  await tab.reads("#population", /^[1-9][\d,]{5,}$/);
  await tab.has("#dock [data-action=undo]", "ariaDisabled", "true");
});

test("the play button does not wait for the server", async (t) => {
  const tab = await startTab(t, ["glider"], { tunnel: true });
  tab.link.hold();
  await tab.press(" ");
  await tab.has("#play", "ariaLabel", "Pause");
  await tab.reads("#pace", /Paused/);
  tab.link.mend();
  await tab.reads("#generation", /[1-9]/);
  await tab.press("n");
  await tab.has("#play", "ariaLabel", "Play");
});

test("marks that a board cannot step are dropped, and the page says so", async (t) => {
  const tab = await startTab(t, ["--soup", "9x9", "--board", "klein", "--rule", "LifeHistory"]);
  await tab.reads("#notices", /marks of LifeHistory are dropped/);
  await tab.reads("#setting", /^B3\/S23/);
  await tab.open("marked.rle", "x = 2, y = 1, rule = LifeSuper:K8*,8\nCD!");
  await tab.reads("#notices", /Opened.*marks of LifeSuper are dropped/s);
});

test("states are drawn from a palette, in colour, and survive the clipboard", async (t) => {
  const tab = await startTab(t, ["--rule", "LifeHistory"]);
  const colourOf = async (x, y) =>
    tab.page.evaluate(
      (pixel) => {
        const context = document.querySelector("#board").getContext("2d");
        return [...context.getImageData(...pixel, 1, 1).data].slice(0, 3).join();
      },
      await tab.pixelOf(x, y),
    );
  const saved = async () => (await tab.download("rle")).content.trim().split("\n").at(-1);
  await tab.click("State 4");
  await tab.drag(8, -9, 10, -9);
  await tab.press("[");
  await tab.drag(10, -9); // over another state it draws
  await tab.drag(11, -9);
  await tab.drag(11, -9); // and over its own it erases
  await eventually(() => colourOf(8, -9), "255,0,0");
  await eventually(() => colourOf(10, -9), "216,255,216");
  assert.equal(await saved(), "2DC!");

  await tab.press("Control+a", "t", "Control+x");
  await tab.reads("#notices", "Cut as RLE.");
  await tab.press("Control+v");
  await tab.click("Place");
  assert.equal(await saved(), "D$D$C!");

  await tab.click("#about");
  await tab.fill("#setup [name=rule]", "Life");
  await tab.click("Apply");
  await tab.has("#palette", "hidden", true);
  await tab.has("#setup", "open", false); // the new board may show before the dialog closes
  await tab.press("Control+z");
  await tab.has("#palette", "hidden", false);
  assert.equal(await saved(), "D$D$C!");
});

test("a reload, a dropped link, a second tab and Ctrl-C lose nothing", async (t) => {
  const openTab = await start(t, [], { tunnel: true });
  const tab = await openTab();
  await tab.drag(0, 7, 2, 7);
  await tab.reads("#population", "3");
  await tab.page.mouse.wheel({ deltaX: 30 });
  await eventually(async () => (await tab.pixelOf(0, 0))[0] < 490, true);
  const origin = await tab.pixelOf(0, 0);
  await tab.visit();
  await tab.shows(cellsOf(0, 7, "OOO"));
  assert.deepEqual(await tab.pixelOf(0, 0), origin);

  tab.link.hold(); // the server gets this stroke and its undoing, and its answers are lost
  await tab.drag(0, -4, 1, -4);
  await tab.press("Control+z");
  tab.link.drop();
  await tab.reads("#connection", /connection is lost/);
  await tab.drag(0, 5, 1, 5);
  await tab.drag(0, 0, 3, 0);
  await tab.press("Control+z");
  tab.link.mend();
  await tab.reads("#population", "5");

  const second = await openTab();
  await second.shows(cellsOf(0, 5, "OO.", "...", "OOO"));
  await second.click("#about");
  await second.click("Clear the board");
  await second.reads("#population", "0");
  const { status, stderr } = await tab.server.interrupt();
  await second.reads("#connection", /^The server has stopped/);
  assert.equal(status, 130);
  const [saved] = readdirSync(tab.server.folder);
  assert.ok(stderr.includes(saved), stderr);
  assert.match(readFileSync(join(tab.server.folder, saved), "utf8"), /2o2\$3o!/);
});

/** The controls that leave the window or are too small, and the panels that overlap anything. */
async function layoutFaults() {
  const { camera, scene } = await import("./scene.js");
  const faults = [];
  for (const control of document.querySelectorAll("header button, footer :is(button, input)")) {
    const { left, top, right, bottom, width } = control.getBoundingClientRect();
    const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    if (width > 0 && (!inside || width < 30)) faults.push(control.ariaLabel ?? control.textContent);
  }
  const panels = [...document.querySelectorAll("#card, #menu, #dock .panel, #selection")];
  const boxes = [...panels.map((p) => p.getBoundingClientRect()), camera.boxOf(scene.selection)];
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const covering = panels.filter((_, i) =>
    boxes.slice(i + 1).some((box) => overlap(boxes[i], box)),
  );
  return [...faults, ...covering.map(({ id }) => id)];
}

test("on small screens every control is in sight, and none covers the fitted pattern", async (t) => {
  const tab = await startTab(t, ["pulsar"]);
  await tab.press("Control+a");
  await tab.reads("#identity", /pulsar/);
  for (const size of ["320x568", "390x780", "568x320", "844x390", "700x500"]) {
    const [width, height] = size.split("x").map(Number);
    await tab.page.setViewport({ width, height });
    await eventually(() => tab.page.evaluate(() => innerWidth), width);
    await tab.press("f");
    await eventually(async () => [size, ...(await tab.page.evaluate(layoutFaults))], [size]);
  }
});

test("Fit shows single far cells", async (t) => {
  const tab = await startTab(t);
  await tab.open("far.lif", "#Life 1.06\n0 0\n900000 300000\n");
  const brightPixels = () =>
    tab.page.$eval("#board", (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((red, i) => i % 4 === 0 && red > 200).length;
    });
  await tab.reads("#population", "2");
  await eventually(brightPixels, 2 * 3 * 3);
});

test(
  "a tap draws and a pinch zooms",
  { skip: isFirefox && "it has no touch screen" },
  async (t) => {
    const viewport = {
      width: 390,
      height: 780,
      deviceScaleFactor: 2,
      hasTouch: true,
      isMobile: true,
    };
    const tab = await startTab(t, ["block"], { viewport });
    const { touchscreen } = tab.page;
    await touchscreen.tap(...(await tab.pixelOf(4, 0)));
    await tab.shows(cellsOf(0, 0, "OO..O", "OO..."));
    const fingers = [await touchscreen.touchStart(95, 400), await touchscreen.touchStart(295, 400)];
    await fingers[0].move(145, 400);
    await fingers[1].move(245, 400);
    for (const finger of fingers) await finger.end();
    await tab.reads("#zoom", "12:1");
    await tab.reads("#population", "5");
  },
);
