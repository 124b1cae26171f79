//! A pack's file.
//!
//! Invariant: a faulty pack is refused whole, with its line and the cause.

use super::{Error, Found, Result, setting::Setting, syntax::excerpt};
use crate::table::{
    Pack, PackInUse, Packs, RuleSet, clean,
    pack::{Fault as PackFault, Known},
};

/// Characters of a parser's complaint, which quotes whatever it found.
const LONGEST_CAUSE: usize = 400;

/// Whether the text opens as a pack does: with a bracket, and then a field.
pub fn looks_like_a_pack(text: &str) -> bool {
    let lines = text.trim_start_matches('\u{FEFF}').lines().map(str::trim);
    let start: String = lines.filter(|it| !it.starts_with("//")).take(40).collect();
    start.starts_with('(') && start.contains("name:")
}

/// A pack that is sound by itself. What it names in others is checked by [`fit_pack`].
pub fn read_pack(text: &str) -> Result<PackInUse> {
    let pack = parse(text)?;
    first(pack.faults(), text)?;
    Ok(pack.into())
}

/// A pack that would be added to its game's built-in one, or else every fault that it has. Nothing
/// can be said of what follows a slip of syntax.
pub fn check_pack(text: &str) -> std::result::Result<Pack, Vec<Error>> {
    let pack = parse(text).map_err(|error| vec![error])?;
    let faults_under = |rules| {
        let stack = Packs::usual(rules).with(pack.clone().into());
        [pack.faults(), pack.unknown_names(&Known { rules, stack: &stack, tables: &[] })].concat()
    };
    let games = RuleSet::ALL.into_iter().filter(|&rules| pack.suits(rules));
    let faults = games.map(faults_under).min_by_key(Vec::len).unwrap_or_default();
    match faults.is_empty() {
        true => Ok(pack),
        false => Err(faults.into_iter().map(|fault| located(fault, text)).collect()),
    }
}

fn first(faults: Vec<PackFault>, text: &str) -> Result<()> {
    faults.into_iter().next().map_or(Ok(()), |fault| Err(located(fault, text)))
}

fn parse(text: &str) -> Result<Pack> {
    // The parser takes neither a space that does not break nor a remark that ends the file.
    Pack::parse(&(text.replace('\u{A0}', " ") + "\n")).map_err(|error| {
        let line = error.span.end.line.min(text.lines().count().max(1));
        let cause: String = clean(&complaint(&error.code)).chars().take(LONGEST_CAUSE).collect();
        let source = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let advice = match &error.code {
            ron::Error::Message(_) => None,
            _ if source.contains(['“', '”']) => {
                Some("use straight quotes (\"), not curly ones")
            }
            code => advice(code),
        };
        let advice = advice.map(|it| format!("; {it}")).unwrap_or_default();
        Error::at(line, cause.replace('\n', " ") + &advice)
    })
}

/// Checks that the pack is for the campaign's game, and that whatever it names is there.
pub fn fit_pack(pack: &PackInUse, text: &str, setting: &Setting) -> Result<()> {
    let (rules, stack) = (setting.rules, setting.packs.clone().with(pack.clone()));
    if let Some(misfit) = pack.misfit(rules) {
        return Err(Error::new(misfit));
    }
    first(pack.unknown_names(&Known { rules, stack: &stack, tables: &setting.tables }), text)
}

pub(super) fn read(text: &str, setting: &Setting) -> Result<Found> {
    let pack = read_pack(text)?;
    fit_pack(&pack, text, setting)?;
    Ok(found_pack(pack))
}

pub fn found_pack(pack: PackInUse) -> Found {
    let mut preview = vec![format!("{} (pack)", pack.name)];
    preview.extend(pack.credit.iter().map(|it| format!("  Credit: {}", excerpt(it))));
    preview.extend(pack.rules.iter().map(|it| format!("  Rules: {}", excerpt(it))));
    let mut contents = pack.game_part().map(|part| part.contents()).unwrap_or_default();
    contents
        .push(("Counters".into(), pack.counters.iter().map(|it| it.name.to_string()).collect()));
    contents.push(("Tables".into(), pack.tables.iter().map(|it| it.name.to_string()).collect()));
    let filled = contents.into_iter().filter(|(_, names)| !names.is_empty());
    preview.extend(filled.map(|(title, names)| format!("  {title}: {}", names.join(", "))));
    Found { action: pack.adding(), preview, kept: Vec::new() }
}

/// The parser's own words, but for those that name the program's types.
fn complaint(code: &ron::Error) -> String {
    use ron::Error::*;
    match code {
        NoSuchStructField { expected, found, .. } => format!(
            "`{found}` has no place here, where the labels are {}; look for a slip of \
             spelling, or a bracket left open above",
            expected.join(", ")
        ),
        NoSuchEnumVariant { expected, found, .. } => {
            format!("`{found}` will not do here; write one of {}", expected.join(", "))
        }
        MissingStructField { field, .. } => format!("what ends here lacks its `{field}`"),
        DuplicateStructField { field, .. } => {
            format!("`{field}` is given twice; put the two together")
        }
        ExpectedAttribute => "a remark of your own starts with //, not #".to_owned(),
        Eof => "the file ends too soon".to_owned(),
        other => other.to_string(),
    }
}

/// What the parser's complaint means, to someone who is no programmer.
fn advice(complaint: &ron::Error) -> Option<&'static str> {
    use ron::Error::*;
    Some(match complaint {
        ExpectedComma | ExpectedStructLikeEnd | ExpectedArrayEnd | ExpectedMapEnd | Eof => {
            "look just before here for a missing comma, bracket or quote"
        }
        ExpectedString | ExpectedStringEnd => "words go between straight double quotes",
        ExpectedIdentifier => "a label, a size of die or a word such as `team` has no quotes",
        ExpectedMap => "skills are written like {\"Climbing\": d8}",
        ExpectedArray => "a list goes between square brackets, even a list of one",
        ExpectedInteger | IntegerOutOfBounds => "give a small whole number, without quotes",
        ExpectedBoolean => "write true or false, without quotes",
        ExpectedMapColon => "a colon goes after a label",
        ExpectedNamedStructLike(_) | ExpectedDifferentStructName { .. } => {
            "a thing with several parts goes between round brackets, like (name: \"Rope\")"
        }
        TrailingCharacters => "a bracket has closed the pack before here",
        _ => return None,
    })
}

/// Follows the fault's trail as far as it leads, whatever spaces and comments the file has.
fn located(PackFault { cause, trail }: PackFault, text: &str) -> Error {
    let packed = |text: &str| text.replace([' ', '\t'], "");
    let lines = text.lines().map(|it| if it.trim_start().starts_with("//") { "" } else { it });
    let (text, mut at) = (packed(&lines.collect::<Vec<_>>().join("\n")), 0);
    for piece in trail.iter().map(|it| packed(it)) {
        at += text[at..].find(&piece).map_or(0, |found| found + piece.len());
    }
    Error::at(text[..at].lines().count().max(1), cause)
}
