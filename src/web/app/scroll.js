// Keeping each address's place on the page. The browser would restore it before the screen is drawn.

const MOST_PLACES = 100;

/** @type {Map<string, number>} */
const places = new Map(JSON.parse(sessionStorage.getItem("scroll") ?? "[]"));
/** The screens that are being drawn, during which the page's height means nothing. */
let drawing = 0;

history.scrollRestoration = "manual";
addEventListener("pagehide", () =>
  sessionStorage.setItem("scroll", JSON.stringify([...places].slice(-MOST_PLACES))),
);
for (const type of ["scroll", "click"])
  addEventListener(type, () => drawing === 0 && places.set(location.hash, scrollY), true);

/**
 * Runs `draw`, and then scrolls to the top for a new entry in the history, or to where an old one was.
 * @param {() => unknown} draw
 */
export async function keepingPlace(draw) {
  const [address, isOld] = [location.hash, history.state !== null];
  if (!isOld) history.replaceState({}, "");
  drawing++;
  try {
    await draw();
  } finally {
    drawing--;
  }
  if (address === location.hash) scrollTo(0, (isOld && places.get(address)) || 0);
}
