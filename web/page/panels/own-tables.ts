// Each of the referee's files of tables, and how it was understood.

import { button, capitalised, type Child, field, fold, h, iconButton, menu } from "../dom";
import type { FileAccount, RowAccount, TableAccount, TableFile } from "../engine/shapes";
import { attempt } from "../notices";
import { chooseUse, forgetUses, NOTHING, partsOf, removeTables, understood } from "../own-tables";
import { tables } from "../state";

/** Of one file's tables. The rest of a generator's hundreds are only there for its slots. */
const MOST_SHOWN = 60;

function rowLine({ chance, name, text, secret }: RowAccount): HTMLElement {
  const words = [name && h("b", {}, `${name}. `), text, secret && h("i", {}, ` Secret: ${secret}`)];
  return h("li", {}, h("small", {}, `${chance} `), ...words);
}

function useMenu(file: string, part: string, own: TableAccount): HTMLElement {
  const options = understood.value.purposes.map(({ table, label }): [string, string] => [table, label]);
  if (own.table && !options.some(([table]) => table === own.table)) options.push([own.table, `The table ${own.table}`]);
  options.unshift([NOTHING, own.is_undecided ? "Choose…" : "Nothing but slots"]);
  const choose = (table: string) => attempt(() => chooseUse(file, part, table));
  return field(`Use ${own.name} for`, menu(options, own.table ?? NOTHING, choose));
}

function tableBlock(file: string, part: string, own: TableAccount): Child[] {
  const more = own.count - own.rows.length;
  return [
    useMenu(file, part, own),
    ...own.notes.map((note) => h("p.stats", {}, `${note}.`)),
    fold(
      `${capitalised(own.name)}: ${own.summary}`,
      own.columns.length > 0 && h("p.stats", {}, `Columns. ${own.columns.join("; ")}.`),
      h("ul.rows", {}, ...own.rows.map(rowLine)),
      more > 0 && h("p.stats", {}, `And ${more} more.`),
    ),
  ];
}

function accountBlock({ file, is_toml, tables, left_out }: FileAccount): Child[] {
  if (is_toml) return [h("p.stats", {}, tables.map(({ name, summary }) => `${name}: ${summary}`).join("; "))];
  const parts = partsOf(file);
  return [
    ...tables.slice(0, MOST_SHOWN).flatMap((own, at) => tableBlock(file, parts[at] ?? "", own)),
    tables.length > MOST_SHOWN && h("p.stats", {}, `And ${tables.length - MOST_SHOWN} more tables.`),
    ...left_out.map((what) => h("p.stats", {}, `Left out, as ${what}.`)),
  ];
}

function fileBlock([file, , uses = {}]: TableFile): HTMLElement {
  const account = understood.value.accounts.find((account) => account.file === file);
  const fault = understood.value.faults[file];
  const remove = iconButton("close", `Remove ${file}`, () => attempt(() => removeTables(file)));
  const undo = () => attempt(() => forgetUses(file));
  return h(
    "section.own-file",
    {},
    h("header", {}, h("b", {}, file), remove),
    fault && h("p.fault", {}, `Not used. ${fault}`),
    Boolean(fault) && Object.keys(uses).length > 0 && button("", undo, "Undo my choices"),
    ...(account ? accountBlock(account) : []),
  );
}

export function ownTables(): Child[] {
  return tables.value.length ? [h("h2", {}, "Your tables"), ...tables.value.map(fileBlock)] : [];
}
