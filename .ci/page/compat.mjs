// Fails if the page uses something that its oldest browsers lack, going by MDN's tables.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import mdn from "@mdn/browser-compat-data" with { type: "json" };
import ts from "typescript";

const OLDEST = { chrome: 85, firefox: 98, safari_ios: 15.4 };
const sheet = join(import.meta.dirname, "../../assets/seats/page.css");
const css = readFileSync(sheet, "utf8");
const faults = new Set();

function check(place, name, feature) {
  for (const [browser, oldest] of Object.entries(feature?.__compat ? OLDEST : {})) {
    const versions = [feature.__compat.support[browser]].flat().filter((it) => !it.flags);
    const isEarlyEnough = (it) => Number.parseFloat(String(it.version_added).replace("≤", "")) <= oldest;
    const isSpelt = (it) => !it.alternative_name && (!it.prefix || css.includes(it.prefix + name));
    if (!versions.some((it) => isEarlyEnough(it) && isSpelt(it))) faults.add(`${place}: ${browser} ${oldest} lacks ${name}`);
  }
}

const { config } = ts.readConfigFile(join(import.meta.dirname, "tsconfig.json"), ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, import.meta.dirname);
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();

/** MDN lists a member under the interface that brings it. */
const interfaces = (type) =>
  type.isUnion() ? type.types.flatMap(interfaces) : [type.symbol?.name, ...(type.getBaseTypes() ?? []).flatMap(interfaces)];

function visit(node, file) {
  if (ts.isPropertyAccessExpression(node)) {
    const member = node.name.text;
    check(file, node.getText(), mdn.api[node.expression.getText()]?.[`${member}_static`]);
    for (const name of interfaces(checker.getTypeAtLocation(node.expression))) check(file, `${name}.${member}`, mdn.api[name]?.[member]);
  } else if (ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.valueDeclaration?.getSourceFile().fileName.includes("lib.dom")) {
    if (node.parent.name !== node) check(file, node.text, mdn.api[node.text] ?? mdn.api.Window[node.text]);
  }
  ts.forEachChild(node, (child) => visit(child, file));
}
for (const file of fileNames.filter((name) => name.endsWith(".js"))) visit(program.getSourceFile(file), file);

// A phone has no pointer whose shape could be set.
for (const [, name] of css.matchAll(/[{;]\s*(?!cursor)([a-z-]+):\s/g)) check(sheet, name, mdn.css.properties[name]);
for (const [, name] of css.matchAll(/:([a-z-]+)/g)) check(sheet, `:${name}`, mdn.css.selectors[name]);
for (const [, name] of css.matchAll(/@([a-z-]+)/g)) check(sheet, `@${name}`, mdn.css["at-rules"][name]);
for (const [, name] of css.matchAll(/([a-z-]+)\(/g)) check(sheet, `${name}()`, mdn.css.types[name] ?? mdn.css.types.color[name]);
for (const [unit] of css.matchAll(/(?<=\d)[dsl]v[hw]/g)) check(sheet, unit, mdn.css.types.length.viewport_percentage_units_dynamic);

faults.forEach((fault) => console.error(fault));
process.exitCode = faults.size > 0 ? 1 : 0;
