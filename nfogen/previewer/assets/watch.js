// Under --watch, the page keeps loading a small script that names the newest build and its errors.

const POLL_MILLISECONDS = 500;
let shownStatus = "";
let watching = Boolean(data.watch);

function showStatus(status) {
  watching = status.build !== null;
  if (!watching || JSON.stringify(status) === shownStatus) return;
  shownStatus = JSON.stringify(status);
  if (status.build !== data.watch) return location.reload();
  const title = data.types ? "The build failed. The pictures are from the last one that worked." : "The build failed.";
  byId("errors").replaceChildren(element("h2", { class: "error" }, title), findingList(status.errors));
  byId("errors").hidden = !status.errors.length;
}

function pollStatus() {
  const script = element("script", { src: `status.js?${Date.now()}` });
  script.onload = script.onerror = () => {
    script.remove();
    if (watching) setTimeout(pollStatus, POLL_MILLISECONDS);
  };
  document.head.append(script);
}

if (watching) setTimeout(pollStatus, POLL_MILLISECONDS);
