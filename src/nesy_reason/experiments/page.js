// Text from users and models only ever reaches the page through textContent.
const blocks = document.querySelectorAll("script.rows");
let opened = { number: -1 };

async function rowAt(number) {
  const wanted = Math.floor(number / BLOCK);
  if (opened.number !== wanted) {
    const bytes = Uint8Array.from(atob(blocks[wanted].textContent), (c) => c.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    opened = { number: wanted, rows: new Response(stream).json() };
  }
  return (await opened.rows)[number % BLOCK];
}

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

for (const section of document.querySelectorAll("section")) {
  const { ids, arms } = JSON.parse(section.querySelector("script.index").textContent);
  const viewer = section.querySelector(".viewer");
  let problem = 0;
  let arm = 0;
  const number = make("input", { type: "number", min: 1, max: ids.length, ariaLabel: "Problem" });
  const name = make("strong");
  const choices = make("div", { className: "arms" });
  const detail = make("div", { className: "detail" });

  async function show(wantedProblem, wantedArm = arm) {
    problem = Math.min(Math.max(wantedProblem || 0, 0), ids.length - 1);
    arm = arms[wantedArm]?.marks[problem] ? wantedArm : arms.findIndex((a) => a.marks[problem]);
    number.value = problem + 1;
    name.textContent = ` ${ids[problem]}`;
    choices.replaceChildren(...arms.flatMap((each, place) => !each.marks[problem] ? [] : make("button", {
      textContent: each.name,
      className: `mark${each.marks[problem][0]}`,
      ariaPressed: String(place === arm),
      onclick: () => show(problem, place),
    })));
    const asked = arms[arm].marks[problem];
    const row = await rowAt(asked[1]);
    if (asked !== arms[arm].marks[problem]) return;
    detail.replaceChildren(...Object.entries(row).flatMap(([title, text]) => {
      const numbered = (line, place) => `${String(place + 1).padStart(3)}  ${line}`;
      const shown = title === "Program" ? text.trimEnd().split("\n").map(numbered).join("\n") : text;
      return text ? [make("h4", { textContent: title }), make("pre", { textContent: shown })] : [];
    }));
  }

  function nextError() {
    const marks = arms[arm].marks;
    const fails = (after) => marks.findIndex((mark, place) => place > after && mark?.[0]);
    const found = fails(problem) >= 0 ? fails(problem) : fails(-1);
    if (found >= 0) show(found);
  }

  number.onchange = () => show(Math.floor(number.value) - 1);
  viewer.append(
    make("button", { textContent: "Previous", onclick: () => show(problem - 1) }),
    number,
    make("button", { textContent: "Next", onclick: () => show(problem + 1) }),
    make("button", { textContent: "Next error", onclick: nextError }),
    name, choices, detail,
  );
  for (const area of section.querySelectorAll(".pick")) {
    area.onclick = (event) => {
      const box = area.getBoundingClientRect();
      const row = Math.floor(arms.length * (event.clientY - box.top) / box.height);
      show(Math.floor(ids.length * (event.clientX - box.left) / box.width), area.closest(".grid") ? row : arm);
      viewer.scrollIntoView();
    };
  }
  show(0);
}
