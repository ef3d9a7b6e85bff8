"use strict";
// Names come from users' files: they reach the page only as text nodes and properties.
(() => {
  const MAX_TILES = 400;
  const PAGE_ROWS = 200;
  const PALETTE = ["#3a76c4", "#2c8a68", "#d08a2a", "#9a6ab8", "#c8584a", "#2f9db0", "#c2628f", "#879a35", "#8a6f55"];
  const GREY = "#7c8696";
  const AIMS = { exact: "with every value kept", reshaped: "with the same triangles", lossy: "with some loss" };

  const $ = selector => document.querySelector(selector);
  const data = JSON.parse($("#data").textContent);
  const entry = ([name, source, stored, shared, decoded, gpu, parts, images, meshes]) => ({
    name, source, stored, shared, decoded, gpu, meshes,
    parts: parts.map(([name, stored, shared, decoded, gpu]) => ({ name, stored, shared, decoded, gpu })),
    images: images.map(([name, model, format, width, height, gpu]) => ({ name, model, format, width, height, gpu })),
  });
  const total = entry(data.total);
  const models = data.models.map(entry);
  const savings = data.savings.map(([flags, fidelity, stored, gpu, estimated, forDisk, forGpu]) =>
    ({ flags, fidelity, stored, gpu, estimated, recommended: { stored: forDisk, gpu: forGpu } }));
  // Images always get the first colour: small on disk, they may still fill the GPU.
  const kinds = new Set(["image", ...total.parts.map(part => part.name)]);
  const colours = new Map([...kinds].map((kind, i) => [kind, PALETTE[i] ?? GREY]));
  const view = { measure: "stored", by: "stored", descending: true, rows: PAGE_ROWS };

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function bytes(count) {
    const units = ["B", "KiB", "MiB", "GiB", "TiB"];
    let unit = 0;
    for (; count >= 1023.95 && unit < units.length - 1; unit++) count /= 1024;
    return `${count.toFixed(unit ? 1 : 0)} ${units[unit]}`;
  }

  const text = name => element("bdi", {}, name);
  const sum = (items, field) => items.reduce((sofar, item) => sofar + item[field], 0);
  const swatch = kind => element("span", { className: "swatch", style: `background:${colours.get(kind)}` });
  const sizeCell = size => element("td", { title: `${size} bytes` }, bytes(size));
  const row = (label, ...cells) => element("tr", {}, element("td", {}, ...label),
    ...cells.map(cell => typeof cell === "number" ? sizeCell(cell) : element("td", {}, cell)));
  const about = option => option.estimated ? "~" : "";

  // Gives each item the size of the chosen measure, largest first, without the empty ones.
  const sized = (items, size = item => item[view.measure]) => items.map(item => ({ ...item, size: size(item) }))
    .filter(item => item.size > 0).sort((a, b) => b.size - a.size);

  // Names each model by its file, and by as many folders as it takes to tell it from the others.
  function label(group, depth) {
    const byTail = new Map();
    for (const model of group) {
      model.label = model.name.split("/").slice(-depth).join("/");
      if (!byTail.has(model.label)) byTail.set(model.label, []);
      byTail.get(model.label).push(model);
    }
    for (const alike of byTail.values()) {
      if (alike.length > 1 && alike.some(model => model.label !== model.name)) label(alike, depth + 1);
    }
  }

  // Lays items, largest first, in strips along the shorter side while that keeps them squarer.
  function squarify(items, width, height) {
    const boxes = [];
    const scale = width * height / sum(items, "size");
    let x = 0, y = 0;
    for (let start = 0, end; start < items.length; start = end) {
      const upright = width >= height;
      const side = upright ? height : width;
      const first = items[start].size * scale;
      let area = 0, best = Infinity;
      for (end = start; end < items.length; end++) {
        const last = items[end].size * scale;
        const squared = ((area + last) / side) ** 2;
        const worst = Math.max(first / squared, squared / last);
        if (end > start && worst > best) break;
        best = worst;
        area += last;
      }
      const depth = area / side;
      let along = 0;
      for (const item of items.slice(start, end)) {
        const length = item.size * scale / depth;
        boxes.push(upright ? { item, x, y: y + along, w: depth, h: length } : { item, x: x + along, y, w: length, h: depth });
        along += length;
      }
      if (upright) { x += depth; width -= depth; } else { y += depth; height -= depth; }
    }
    return boxes;
  }

  const place = box => `left:${box.x}px;top:${box.y}px;width:${box.w}px;height:${box.h}px`;

  function merge(rest) {
    const parts = new Map();
    for (const part of rest.flatMap(model => model.parts)) {
      const sofar = parts.get(part.name) ?? { name: part.name, stored: 0, shared: 0, decoded: 0, gpu: 0 };
      for (const field of ["stored", "shared", "decoded", "gpu"]) sofar[field] += part[field];
      parts.set(part.name, sofar);
    }
    const name = `${rest.length} smaller models`;
    return { name, label: name, meshes: [], images: [], parts: [...parts.values()].sort((a, b) => b.stored - a.stored) };
  }

  function tiles() {
    // A model's parts hold only what it adds to the models before it, so the tiles make up the total.
    const added = model => sum(model.parts, view.measure);
    const all = sized(models, added);
    return all.length <= MAX_TILES ? all : sized([...all.slice(0, MAX_TILES - 1), merge(all.slice(MAX_TILES - 1))], added);
  }

  function drawTreemap() {
    const map = $("#treemap");
    map.replaceChildren(...squarify(tiles(), map.clientWidth, map.clientHeight).map(box => {
      const model = box.item;
      const cells = squarify(sized(model.parts), box.w, box.h).map(cell => element("span", {
        className: "cell", style: `${place(cell)};background:${colours.get(cell.item.name)}`,
        title: `${model.name}: ${bytes(model.size)}\n${cell.item.name}: ${bytes(cell.item.size)}`,
      }, cell.w > 90 && cell.h > 90 ? `${cell.item.name}\n${bytes(cell.item.size)}` : ""));
      const wrapped = model.label.includes("/") && box.h > 44;
      const name = box.w > 56 && box.h > 28 ? [element("bdi", { className: wrapped ? "wrapped" : "" }, model.label)] : [];
      // The table reaches every model by keyboard, without hundreds of stops here.
      return element("button",
        { className: "tile", style: place(box), tabIndex: -1, ariaLabel: model.name, onclick: () => select(model) },
        ...cells, ...name);
    }));
  }

  function drawLegend() {
    $("#legend").replaceChildren(...sized(total.parts).slice(0, 2 * PALETTE.length).map(part =>
      element("li", {}, swatch(part.name), text(part.name), ` ${(100 * part.size / total[view.measure]).toFixed(1)}%`)));
  }

  function drawOptions() {
    const measure = view.measure;
    const now = { flags: "as it is now", stored: total.stored, gpu: total.gpu, recommended: {} };
    const options = [...savings, now].sort((a, b) => a[measure] - b[measure]);
    // One option that costs many times as much must not flatten the others.
    const largest = Math.min(options.at(-1)[measure], 2.5 * total[measure]) || 1;
    $("#options-title").textContent = `${measure === "gpu" ? "GPU memory" : "Stored size"} with each option`;
    $("#bars").replaceChildren(...options.map(option => {
      const change = Math.round(100 * (option[measure] / total[measure] - 1)) || 0;
      const length = option[measure] / largest;
      const recommended = option.recommended[measure];
      return element("div", {
        className: recommended ? "option recommended" : "option",
        title: `${about(option)}${bytes(option.stored)} on disk\n${about(option)}${bytes(option.gpu)} on the GPU`,
      },
      element("span", {}, element(option === now ? "em" : "code", {}, option.flags),
        element("small", {}, option === now ? "" : option.fidelity + (recommended ? "\u00a0\u2605" : ""))),
      element("span", {}, about(option), bytes(option[measure]), option === now ? "" : ` (${change > 0 ? "+" : ""}${change}%)`),
      element("div", { className: length > 1 ? "bar cut" : "bar", style: `width:${100 * Math.min(1, length)}%` }));
    }));
  }

  function drawAdvice(measure) {
    const advice = savings.filter(option => option.recommended[measure]).sort((a, b) => b[measure] - a[measure]);
    $(`#advice-${measure}`).hidden = advice.length === 0;
    $(`#advice-${measure}`).append(...advice.map(option => element("p", {},
      element("strong", {}, `${about(option)}${Math.round(100 * (1 - option[measure] / total[measure]))}%`),
      element("code", {}, option.flags),
      element("span", { className: "muted" }, `${AIMS[option.fidelity]}: ${about(option)}${bytes(option.gpu)} on the GPU, `
        + `${about(option)}${bytes(option.stored)} on disk`))));
  }

  function show(measure) {
    view.measure = measure;
    for (const button of document.querySelectorAll("[data-measure]")) button.ariaPressed = button.dataset.measure === measure;
    // The treemap takes the height that these two leave it.
    drawOptions();
    drawLegend();
    drawTreemap();
  }

  function drawDetail(model) {
    $("#detail-name").textContent = model === total ? "All models" : model.name;
    $("#detail-all").hidden = model === total;
    $("#kinds tbody").replaceChildren(...model.parts.map(part =>
      row([swatch(part.name), text(part.name)], part.stored, part.shared, part.decoded)));
    $("#meshes").hidden = model.meshes.length === 0;
    $("#meshes tbody").replaceChildren(...model.meshes.map(([name, size]) =>
      row([name ? text(name) : element("em", {}, "unnamed")], size)));
    const images = model === total ? model.images.slice(0, PAGE_ROWS) : model.images;
    const left = model.images.length - images.length;
    $("#image-list").hidden = images.length === 0;
    $("#images tbody").replaceChildren(...images.map(image => row(
      [text(image.name), " ", model === total ? element("small", {}, text(labels.get(image.model))) : ""],
      image.width ? `${image.width} \u00d7 ${image.height}` : "", image.format, image.gpu)));
    $("#more-images").textContent = left ? `And ${left} smaller. Choose a model to see all of its images.` : "";
  }

  function select(model) {
    drawDetail(model);
    $("#detail").scrollIntoView({ block: "nearest" });
  }

  const collator = new Intl.Collator(undefined, { numeric: true });

  function drawTable() {
    const wanted = $("#filter").value.toLowerCase();
    const order = view.by === "name" ? (a, b) => collator.compare(a.name, b.name) : (a, b) => a[view.by] - b[view.by];
    const found = models.filter(model => model.name.toLowerCase().includes(wanted))
      .sort((a, b) => view.descending ? order(b, a) : order(a, b));
    const fields = ["source", "stored", "shared", "decoded", "gpu"];
    $("#models tbody").replaceChildren(...found.slice(0, view.rows).map(model =>
      row([element("button", { onclick: () => select(model) }, text(model.name))], ...fields.map(field => model[field]))));
    // A sum of the GPU column would count a shared texture for each of its models.
    const footer = field => !wanted ? total[field] : field === "gpu" ? "" : sum(found, field);
    $("#models tfoot").replaceChildren(row([`Total of ${found.length}`], ...fields.map(footer)));
    $("#more").hidden = found.length <= view.rows;
    $("#more").textContent = `Show more (${found.length - view.rows} left)`;
    for (const button of document.querySelectorAll("[data-by]")) {
      button.parentNode.ariaSort = button.dataset.by !== view.by ? null : view.descending ? "descending" : "ascending";
    }
  }

  label(models, 1);
  const labels = new Map(models.map(model => [model.name, model.label]));
  document.title = `${data.title} - meshcache report`;
  $("#title").append(text(data.title));
  $("#totals").append(...[
    ["Models", models.length], ["Source", bytes(total.source)], ["Stored", bytes(total.stored)],
    ["Saved by sharing", bytes(total.shared)], ["Decoded", bytes(total.decoded)], ["On the GPU", bytes(total.gpu)],
  ].map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))));
  $("#options").hidden = savings.length === 0;
  $("#errors").textContent = data.errors && `Largest errors of --quantize: ${data.errors}.`;
  $("#estimates").textContent = savings.some(option => option.estimated) ? data.estimateNote : "";
  $("#gpu-note").textContent = data.gpuNote;
  $("#skipped").hidden = data.skipped.length === 0;
  for (const [name, problem] of data.skipped) $("#skipped ul").append(element("li", {}, text(name), `: ${problem}`));

  $("#detail-all").onclick = () => drawDetail(total);
  $("#filter").oninput = drawTable;
  $("#more").onclick = () => { view.rows += 5 * PAGE_ROWS; drawTable(); };
  for (const button of document.querySelectorAll("[data-by]")) {
    button.onclick = () => {
      const by = button.dataset.by;
      Object.assign(view, { by, descending: by === view.by ? !view.descending : by !== "name" });
      drawTable();
    };
  }
  for (const button of document.querySelectorAll("[data-measure]")) button.onclick = () => show(button.dataset.measure);
  drawAdvice("gpu");
  drawAdvice("stored");
  drawDetail(total);
  drawTable();
  show("stored");
  addEventListener("resize", drawTreemap);
})();
