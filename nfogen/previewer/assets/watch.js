// Under --watch, the page keeps loading a small script that names the newest build and its errors.
// It goes on after the watch has ended, so that it follows the next one.

const POLL_MILLISECONDS = 100;
let shownStatus = "";

function statusContent({ errors, ended }) {
  if (ended) return [element("p", {}, "The watch has ended. The page follows your files again when you start it again.")];
  const title = data.types ? "The build failed. The pictures are from the last one that worked." : "The build failed.";
  return errors.length ? [element("h2", { class: "error" }, title), findingList(errors)] : [];
}

function showStatus(status) {
  if (JSON.stringify(status) === shownStatus) return;
  shownStatus = JSON.stringify(status);
  if (status.build !== data.watch) return location.reload();
  if (status.findings && !data.findings) {
    data.findings = status.findings;
    showFindings(shownWorld);
  }
  byId("status").replaceChildren(...statusContent(status));
  byId("status").classList.toggle("failed", status.errors.length > 0);
}

function pollStatus() {
  const script = element("script", { src: `status.js?${Date.now()}` });
  script.onload = script.onerror = () => {
    script.remove();
    setTimeout(pollStatus, POLL_MILLISECONDS);
  };
  document.head.append(script);
}

if (data.watch) setTimeout(pollStatus, POLL_MILLISECONDS);
