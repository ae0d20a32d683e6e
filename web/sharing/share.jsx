// The Share dialog: the link, what is in it, and a file for when a link will not do.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressWith, showInAddress } from "../app/address.js";
import { isAbort, messageOf } from "../app/errors.js";
import { download } from "../app/files.js";
import { brief, grouped } from "../app/format.js";
import { linkFile, shareable, writeLink } from "../app/link.js";
import { isPuzzle, state } from "../app/state.js";
import { Progress, Trouble } from "../ui/feedback.jsx";
import { Icon } from "../ui/icons.jsx";

// In characters. Chat apps take the first; past the second, even mail is unsafe.
const SAFE_LINK = 2000;
const LONGEST_LINK = 8000;

/** The page's own address is no use to anyone else. */
const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

export function Share() {
  const [made, setMade] = useState(/** @type {{link?: string, error?: string}} */ ({}));
  useLayoutEffect(() => {
    const making = new AbortController();
    writeLink(shareable(), making.signal).then(
      (fragment) => {
        const link = addressWith(fragment);
        if (link.length <= LONGEST_LINK) showInAddress(fragment);
        setMade({ link });
      },
      (error) => isAbort(error) || setMade({ error: messageOf(error) }),
    );
    return () => making.abort();
  }, []);

  if (made.error) return <Trouble message={`There is nothing to share yet. ${made.error}`} />;
  if (!made.link) return <Progress label="Making the link…" />;
  return made.link.length <= LONGEST_LINK ? <AsLink link={made.link} /> : <AsFile link={made.link} />;
}

/** @param {{kind: string}} props */
const Contents = ({ kind }) => (
  <p>
    <strong>The {kind} contains your input:</strong> anyone who gets it can read the whole jet pattern. It opens at rock{" "}
    {brief(state.moment.value.rock)}, with this view{isPuzzle.value ? "" : " and these rules"}. Nothing is uploaded.
  </p>
);

/** @param {{link: string, primary?: boolean}} props */
const SaveFile = ({ link, primary }) => (
  <button
    type="button"
    class={primary ? "primary" : ""}
    onClick={() => download("rockfall-link.txt", linkFile(link), "text/plain")}
  >
    <Icon name="download" /> Save as a file
  </button>
);

/** @param {{link: string}} props */
function AsLink({ link }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState(/** @type {boolean | null} */ (null));

  function select() {
    field.current?.focus();
    field.current?.setSelectionRange(0, link.length, "backward");
    field.current?.scrollTo(0, 0);
  }
  async function copy() {
    setCopied(null);
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setCopied(false);
      select();
    }
  }
  useLayoutEffect(() => {
    select();
    copy();
  }, [link]);

  return (
    <>
      <Contents kind="link" />
      <input ref={field} class="sharing-link" type="text" readOnly aria-label="Link" value={link} onClick={select} />
      <div class="row">
        <button type="button" class="primary" onClick={copy}>
          <Icon name="copy" /> Copy the link
        </button>
        <SaveFile link={link} />
        <span class={copied === false ? "small field-error" : "small sharing-done"} role="status">
          {copied && `Copied, ${grouped(link.length)} characters.`}
          {copied === false && "The browser would not copy it. The link is selected: copy it by hand."}
        </span>
      </div>
      {link.length >= SAFE_LINK && (
        <p class="notice warn">
          Some chat apps cut a link off at {grouped(SAFE_LINK)} characters, and this one is longer. The file is safer.
        </p>
      )}
      {isLocal && (
        <p class="small muted">
          This address works only on this computer. Others can paste the link into their own Rockfall.
        </p>
      )}
    </>
  );
}

/** @param {{link: string}} props */
const AsFile = ({ link }) => (
  <>
    <p class="notice warn" role="status">
      This pattern is too long for a link, which would take {grouped(link.length)} characters. Send a file instead:
      dropped on the page, it opens just as a link would.
    </p>
    <Contents kind="file" />
    <div class="row">
      <SaveFile link={link} primary />
    </div>
  </>
);
