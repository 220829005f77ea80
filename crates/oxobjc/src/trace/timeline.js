document.getElementById("zoom").oninput = ({ target }) => {
  document.getElementById("timeline").style.width = `${100 * 10 ** target.value}%`;
};
document.getElementById("search").oninput = ({ target }) => {
  const wanted = target.value.toLowerCase();
  for (const row of document.querySelectorAll("#entries tbody tr")) {
    row.hidden = !row.lastChild.textContent.toLowerCase().includes(wanted);
  }
};
