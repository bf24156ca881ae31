// The main jobs, in a real browser against the real binary.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cellsOf, eventually, evolve, start, startTab } from "./page.js";

const gliderAt = (x, y) => cellsOf(x, y, ".O.", "..O", "OOO");

test("a newcomer launches a glider, and moves through time", async (t) => {
  const tab = await startTab(t);
  const glider = gliderAt(-1, -1);
  await tab.click("Launch a glider");
  await tab.reads("#generation", /[1-9]/);
  await tab.click("Pause");
  await tab.click("Restart");
  await tab.shows(glider);
  await tab.goTo("+10");
  await tab.shows(evolve(glider, 10));
  await tab.click("Step");
  await tab.shows(evolve(glider, 11));
  await tab.press("p", "p");
  await tab.shows(evolve(glider, 9));
  await tab.goTo("soon");
  await tab.reads("#notices", /soon: want a whole number/);
  await tab.page.getByLabel("Speed").fill("21");
  await tab.reads("#speed-text", "max");
});

test("following keeps a ship in sight beyond 2^53", async (t) => {
  const tab = await startTab(t, ["glider"]);
  await tab.click("Follow a ship");
  await tab.page.getByRole("button", { name: "Follow a ship", pressed: true }).waitFor();
  await tab.goTo("2^60");
  const far = (cell) =>
    cell
      .split(",")
      .map((n) => BigInt(n) + 2n ** 58n)
      .join();
  await tab.shows(gliderAt(0, 0).map(far).sort());
});

test("strokes draw and erase, and are undone whole", async (t) => {
  const tab = await startTab(t);
  const line = cellsOf(-2, 8, "OOOOO");
  await tab.drag(-2, 8, 2, 8);
  await tab.reads("#population", "5");
  await tab.shows(line);
  await tab.click("Erase");
  await tab.drag(1, 8, 4, 8);
  await tab.shows(cellsOf(-2, 8, "OOO"));
  await tab.press("n", "Control+z");
  await tab.shows(line);
  await tab.click("Undo");
  await tab.shows([]);
  await tab.click("Redo");
  await tab.shows(line);

  await tab.press("Control+z");
  await tab.shows([]);
  await tab.press("Space", "d");
  await tab.reads("#generation", /[1-9]/);
  await tab.drag(0, 3, 0, 3);
  await tab.reads("#pace", /16 gen/);
  await tab.press("Control+z", "Control+y");
  await tab.reads("#pace", /Paused/);
  await tab.shows(["0,3"]);
});

test("on a slow link, a key does not overtake a stroke", async (t) => {
  const openTab = await start(t);
  const link = { held: null };
  const tab = await openTab((page) =>
    page.routeWebSocket(/socket$/, (socket) => {
      const server = socket.connectToServer();
      server.onMessage((message) =>
        link.held ? link.held.push(() => socket.send(message)) : socket.send(message),
      );
    }),
  );
  link.held = [];
  await tab.drag(-1, 8, 1, 8);
  await tab.press("n");
  const { held } = link;
  link.held = null;
  for (const deliver of held) deliver();
  await tab.shows(cellsOf(0, 7, "O", "O", "O"));
});

test("a board is edited while HashLife runs it", async (t) => {
  const tab = await startTab(t, ["gosper-gun", "--engine", "hashlife"]);
  await tab.goTo("3e12");
  await tab.reads("#population", "500,000,000,036"); // a glider every 30 generations
  await tab.click("Play");
  await tab.reads("#pace", /gen\/s.* hashlife/);
  await tab.click("Patterns");
  await tab.click("Add Block to this board");
  await tab.reads("#identity", /2 × 2/);
  await tab.drag(4, -3, 4, -3);
  await tab.page.locator("#selection").waitFor({ state: "hidden" });
  await tab.goTo("6e12");
  await tab.reads("#population", "1,000,000,000,040");
});

test("a selection is named, moved, turned, copied, filled and cleared", async (t) => {
  const tab = await startTab(t, ["glider"]);
  await tab.click("Select");
  await tab.drag(0, 0, 2, 2);
  await tab.reads("#identity", "3 × 3 · 5 cells · glider, c/4 diagonal spaceship of period 4");
  await tab.drag(1, 1, 6, 2);
  await tab.shows(gliderAt(5, 1));
  await tab.click("Rotate clockwise");
  await tab.shows(cellsOf(5, 1, "O..", "O.O", "OO."));
  await tab.click("Flip top and bottom");
  await tab.shows(cellsOf(5, 1, "OO.", "O.O", "O.."));
  await tab.press("Control+c");
  await eventually(() => tab.page.evaluate(() => navigator.clipboard.readText()), /2o\$obo\$o!/);
  await tab.click("Clear");
  await tab.shows([]);

  await tab.press("Control+v");
  await tab.reads("#identity", /place it/);
  await tab.press("x");
  await tab.reads("#population", "0"); // it has not landed
  await tab.drag(-4, -4, -4, -4);
  await tab.shows(cellsOf(-5, -5, ".OO", "O.O", "..O"));

  await tab.drag(-10, -10, 9, 9);
  await tab.click("Fill at random");
  await tab.reads("#population", /^[12]\d\d$/);
});

test("the keyboard alone draws, selects and makes a soup", async (t) => {
  const tab = await startTab(t);
  await tab.press("Enter", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter", "n");
  await tab.shows(cellsOf(1, -1, "O", "O", "O"));
  await tab.press("p");
  await tab.shows(cellsOf(0, 0, "OOO"));
  await tab.reads("#pace", /Paused/);
  await tab.press("Shift+ArrowLeft", "Alt+ArrowDown");
  await tab.shows(cellsOf(0, 0, "O..", ".OO"));
  await tab.press("Tab", "Tab", "Tab", "Enter");
  await tab.page.getByRole("dialog", { name: "Make a soup" }).waitFor();
  await tab.press("Enter");
  await tab.reads("#setting", "B3/S23 · torus 256 × 144");
  const unnamed = await tab.page.$$eval(
    "button, input:not([hidden]), select",
    (controls) =>
      controls.filter((c) => !c.ariaLabel && !c.textContent.trim() && !c.labels.length).length,
  );
  assert.equal(unnamed, 0);
});

test("a torus wraps strokes and pastes, and the rule and board can change", async (t) => {
  const tab = await startTab(t, ["--board", "torus:10x10"]);
  await tab.press("Enter", "Escape"); // the welcome goes
  await tab.drag(8, 2, 11, 2);
  const stroke = cellsOf(0, 2, "OO......OO");
  await tab.shows(stroke);
  await tab.click("Patterns");
  await tab.click("Add Block to this board");
  await tab.reads("#identity", /2 × 2/);
  await tab.drag(0, 0, 0, 0);
  await tab.shows([...stroke, "0,0", "9,0", "0,9", "9,9"].sort());

  await tab.page.locator("#about").click();
  await tab.page.getByRole("combobox", { name: "Rule" }).fill("Seeds");
  await tab.page.locator("#setup select").selectOption("Plane");
  await tab.page.locator("#setup [name=size]").fill("5x5");
  await tab.click("Apply");
  await tab.reads("#setup .problem", /fit/);
  await tab.page.locator("#setup [name=size]").fill("20x12");
  await tab.click("Apply");
  await tab.reads("#setting", "B2/S · plane 20 × 12");
  await tab.press("Escape");
  await tab.click("Undo");
  await tab.reads("#setting", "B3/S23 · torus 10 × 10");
});

test("files open, drop and download, and their text stays text", async (t) => {
  const tab = await startTab(t);
  const markup = "<img src=x><b>bold</b>";
  await tab.open("a.rle", `#N ${markup}\n#C ${markup}\nx = 3, y = 3\nbo$2bo$3o!\n`);
  await tab.reads("#name", markup);
  await tab.page.locator("#about").click();
  await tab.reads("#comments", `${markup}\n${markup}`);
  assert.equal(await tab.page.locator("img, b").count(), 0);
  await tab.press("Escape");

  await tab.open("bad.txt", "2\n2\nXX\nX?\n");
  await tab.reads("#notices", /bad\.txt.*line 4/);
  await tab.shows(gliderAt(0, 0));

  const dataTransfer = await tab.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["5\n5\n-----\n-----\n-XXX-\n-----\n-----\n"], "blinker.txt"));
    return transfer;
  });
  await tab.page.dispatchEvent("#board", "drop", { dataTransfer });
  await tab.reads("#name", "blinker.txt");
  await tab.click("Step");
  const grid = await tab.download("grid");
  assert.equal(grid.name, "blinker.txt");
  assert.equal(grid.content.toString(), "5\n5\n-----\n--X--\n--X--\n--X--\n-----\n");
  assert.match((await tab.download("png")).content.toString("latin1"), /^.PNG/);
  assert.match((await tab.download("gif")).content.toString("latin1"), /^GIF89a/);
});

test("the census of the R-pentomino is the published one", async (t) => {
  const tab = await startTab(t);
  await tab.click("Patterns");
  await tab.page.getByLabel("Search the patterns").fill("pentomino");
  await tab.page.locator("#classics .open").first().click();
  await tab.click("Census");
  await tab.reads("#verdict", /generation 1,103, into 25 objects/);
  await tab.reads("#objects", /^Blockxs4_338Gliderxq4_1536/);
});

test("a reload, a dropped link, a second tab and Ctrl-C lose nothing", async (t) => {
  const openTab = await start(t);
  const link = { up: true, sockets: [] };
  const tab = await openTab((page) =>
    page.routeWebSocket(/socket$/, (socket) => {
      if (link.up) link.sockets.push(socket, socket.connectToServer());
      else void socket.close({ code: 4000 });
    }),
  );
  await tab.drag(0, 8, 2, 8);
  await tab.reads("#population", "3");
  await tab.page.mouse.wheel(30, 0);
  await eventually(async () => (await tab.pixelOf(0, 0))[0], 570);
  await tab.visit();
  await tab.shows(cellsOf(0, 8, "OOO"));
  assert.equal((await tab.pixelOf(0, 0))[0], 570);

  link.up = false;
  for (const socket of link.sockets.slice(-2)) await socket.close({ code: 4000 });
  await tab.reads("#connection", /connection is lost/);
  await tab.drag(0, 6, 1, 6);
  link.up = true;
  await tab.reads("#population", "5");

  const second = await openTab();
  await second.shows(cellsOf(0, 6, "OO.", "...", "OOO"));
  const { status, stderr } = await tab.server.interrupt();
  await second.reads("#connection", /^The server has stopped/);
  assert.equal(status, 130);
  const [saved] = readdirSync(tab.server.folder);
  assert.ok(stderr.includes(saved), stderr);
  assert.match(readFileSync(join(tab.server.folder, saved), "utf8"), /2o2\$3o!/);
});

test("on a phone every control is in sight, a tap draws and a pinch zooms", async (t) => {
  const phone = {
    viewport: { width: 390, height: 780 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  };
  const tab = await startTab(t, ["block"], phone);
  for (const control of await tab.page.locator("button:visible, input:visible").all()) {
    const { x, width } = await control.boundingBox();
    assert.ok(x >= 0 && x + width <= 390 && width >= 30, `${x} + ${width}`);
  }
  await tab.page.touchscreen.tap(...(await tab.pixelOf(4, 0)));
  await tab.shows(cellsOf(0, 0, "OO..O", "OO..."));

  const input = await tab.page.context().newCDPSession(tab.page);
  const touch = (type, ...xs) =>
    input.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: xs.map((x, id) => ({ x, y: 400, id })),
    });
  await touch("touchStart", 95, 295);
  await touch("touchMove", 145, 245);
  await touch("touchEnd");
  await tab.reads("#zoom", "12:1");
  await tab.reads("#population", "5");
});
