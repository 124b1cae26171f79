//! The subcommands that bring sheets and tables in, and take the story out.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use jiff::tz::TimeZone;

use super::{
    campaigns::{open, read, report_warnings},
    runtime::packs,
    stderr::complain,
};
use crate::{
    campaign::{
        history::{Actor, TimelineItem},
        view::{Audience, Cause, Presenter, plural},
    },
    command::Request,
    exchange::{
        export::{self, Scope, Source},
        import::{self, Reading},
    },
    session::Error,
    table::{Action, HeadingKind, Name, RuleSet, clean},
};

#[derive(clap::Args)]
pub struct Import {
    campaign: String,
    /// Stat blocks, CSV, Cortex Toolkit JSON, a roll table or prep; `-` is standard input
    file: std::path::PathBuf,
    /// What the file holds, if it does not say
    #[arg(long = "as", value_name = "KIND", ignore_case = true)]
    kind: Option<ImportAs>,
    /// Say what a heading of prep is: a scene, handout, page, character or table. The choice lasts
    #[arg(long, value_name = "HEADING=KIND", value_parser = heading_and_kind)]
    treat: Vec<(Name, HeadingKind)>,
    /// Show what was understood, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Take it even if players would then read the name of someone hidden
    #[arg(long)]
    public: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum ImportAs {
    Pc,
    Npc,
    Table,
    Pack,
    /// An evening's scenes, handouts, pages, tables and GM characters, in Markdown
    Prep,
}

#[derive(clap::Args)]
pub struct Export {
    campaign: String,
    #[arg(long, ignore_case = true, default_value = "md")]
    format: Format,
    /// Include secrets, hidden characters and the GM's notes
    #[arg(long)]
    gm: bool,
    /// Only this episode
    #[arg(long, value_name = "N", conflicts_with = "last_sitting")]
    episode: Option<u32>,
    /// Only the last time that you played
    #[arg(long)]
    last_sitting: bool,
    /// Write it to this file instead of printing it. Only an earlier export is replaced
    #[arg(long, value_name = "FILE", conflicts_with = "into")]
    output: Option<std::path::PathBuf>,
    /// Where `--format obsidian` makes the campaign's folder of notes, such as your vault
    #[arg(long, value_name = "FOLDER", required_if_eq("format", "obsidian"))]
    into: Option<std::path::PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The recap in Markdown
    #[value(alias = "markdown")]
    Md,
    /// One page with the recap and printable sheets
    Html,
    /// The rolls
    Csv,
    /// The sheets as they stand, in text that `import` reads
    Sheets,
    /// A folder with a linked note for each session, character and page
    Obsidian,
}

fn heading_and_kind(typed: &str) -> Result<(Name, HeadingKind)> {
    let (heading, word) = typed.rsplit_once('=').unwrap_or((typed, ""));
    let kind = HeadingKind::ALL.into_iter().find(|kind| Name::same(kind.word(), word.trim()));
    let kind = kind.context("end it with =scene, =handout, =page, =character or =table")?;
    Ok((Name::new(heading)?, kind))
}

pub fn import(
    out: &mut impl Write,
    Import { campaign, file, kind, treat, dry_run, public }: &Import,
) -> Result<()> {
    let (view, before, session) = if *dry_run {
        let read = read(campaign)?;
        (read.view(Audience::Gm), read.campaign().clone(), None)
    } else {
        let session = open(campaign, None)?;
        (session.view(Audience::Gm), session.campaign().clone(), Some(session))
    };
    let is_piped = file == Path::new("-");
    let (source, name) = match is_piped {
        true => ("standard input".into(), String::new()),
        false => (file.to_string_lossy(), import::name_of(file)),
    };
    let kind = kind.map(|kind| match kind {
        ImportAs::Pc => import::ImportKind::Pc,
        ImportAs::Npc => import::ImportKind::Npc,
        ImportAs::Table => import::ImportKind::Table,
        ImportAs::Pack => import::ImportKind::Pack,
        ImportAs::Prep => import::ImportKind::Prep,
    });
    let kind = kind.or((!treat.is_empty()).then_some(import::ImportKind::Prep));
    let (path, choices) = (import::path_of(file).filter(|_| !is_piped), treat.clone());
    let setting = import::Setting { path, choices, ..(&view).into() };
    let read = || -> Result<_> {
        let text = if is_piped { import::text_of(io::stdin())? } else { import::text_in(file)? };
        match kind {
            Some(kind) => Ok((kind, import::read(&text, setting.clone(), kind, &name)?)),
            None => import::recognise(&text, setting.clone(), &name)?.context(
                "This does not say what it is, or whose. Add --as pc for a sheet that players \
                 may read, --as npc for one of yours, --as table or --as prep",
            ),
        }
    };
    let (kind, found) = match kind {
        Some(kind @ import::ImportKind::Pack) if !is_piped => {
            (kind, packs::find(file)?.found(&setting)?)
        }
        _ => read().with_context(|| source.to_string())?,
    };
    let mut lines = found.preview;
    if let Action::Prepared(prepared) = &found.action {
        let refused =
            |refusal| anyhow!("{}", Presenter::new(&before, Audience::Gm).refusal(&refusal));
        lines.extend(import::summary(&prepared.changes(&before).map_err(refused)?));
    }
    if let Some(mut session) = session {
        let request = Request::from(found.action);
        let done = session.submit(if *public { request.publicly() } else { request }, Actor::Gm);
        report_warnings(&mut session);
        if let Err(Error::Refused { cause: Some(Cause::NamesHidden(exposure)), .. }) = &done {
            anyhow::bail!("{}; if that is meant, add --public", exposure.words());
        }
        lines.extend(done?.lines);
    }
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()?;
    if !found.kept.is_empty() {
        let fate = if matches!(kind, import::ImportKind::Table | import::ImportKind::Prep) {
            ""
        } else {
            "; what has an owner is in that sheet's notes"
        };
        complain(&format!("not understood{fate}:\n  {}", found.kept.join("\n  ")));
    }
    Ok(())
}

pub fn export(
    out: &mut impl Write,
    Export { campaign, format, gm, episode, last_sitting, output, into }: &Export,
) -> Result<()> {
    ensure!(
        into.is_none() || matches!(format, Format::Obsidian),
        "--into is for a folder of notes; add --format obsidian, or name a file with --output"
    );
    let scope = episode
        .map_or(if *last_sitting { Scope::LastSitting } else { Scope::Campaign }, Scope::Episode);
    let format = match format {
        Format::Obsidian if scope != Scope::Campaign => {
            bail!("the notes are of the whole campaign; leave out --episode and --last-sitting")
        }
        Format::Md | Format::Obsidian => export::Format::Markdown,
        Format::Html => export::Format::Html,
        Format::Csv => export::Format::Csv,
        Format::Sheets if scope == Scope::Campaign => export::Format::Sheets,
        Format::Sheets => {
            bail!("sheets are exported as they stand now; leave out --episode and --last-sitting")
        }
    };
    let snapshot = read(campaign)?;
    let archive = snapshot.archive();
    let audience = if *gm { Audience::Gm } else { Audience::Players };
    let mut is_damaged = false;
    let standing =
        archive.timeline().inspect(|item| is_damaged |= matches!(item, TimelineItem::Damaged(_)));
    let source = Source::new(&archive.campaign, audience, TimeZone::system())
        .with_pictures(snapshot.folder());
    if let Some(folder) = into {
        let written = source.write_vault(folder, standing);
        for line in written.with_context(|| folder.display().to_string())?.lines(Audience::Gm) {
            writeln!(out, "{}", clean(&line))?;
        }
    } else if let Some(file) = output {
        let saved = source.write_file(file, format, scope, standing);
        let saved = saved.with_context(|| file.display().to_string())?;
        if saved == export::Saved::Replaced {
            writeln!(out, "{}", clean(&saved.words(file)))?;
        }
    } else {
        match source.write(out, format, scope, standing) {
            Err(export::Error::Write(cause)) => Err(cause)?,
            written => written?,
        }
    }
    if is_damaged {
        complain("warning: a damaged part of the journal is left out; `stakes check` says more");
    }
    Ok(())
}

/// A campaign is a folder, though it may be named by its `campaign.ron`.
pub fn is_to_import(named: &str) -> bool {
    let path = Path::new(named);
    path.is_file() && !path.ends_with("campaign.ron")
}

/// Lists the faults of a pack or of prep, with no campaign to take it in.
pub fn check(out: &mut impl Write, file: &Path) -> Result<()> {
    let name = clean(&file.display().to_string());
    let text = import::text_in(file).with_context(|| name.clone())?;
    let is_pack = import::looks_like_a_pack(&text)
        || file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
    let (faults, sound): (Vec<String>, _) = if is_pack {
        let read = import::PackText::read(&text);
        let game =
            read.pack().and_then(|pack| pack.game_part()).map_or("any game", |it| it.title());
        for line in read.doubts() {
            writeln!(out, "{line}")?;
        }
        let limit = if read.is_add_on() { ", and works only when added to a game" } else { "" };
        (read.check(), format!("a sound pack for {game}{limit}"))
    } else {
        let (rules, reading) = best_reading(&text, file).context(name.clone())?;
        let located = |(line, words): &(usize, String)| format!("Line {line}: {words}");
        let doubts = reading.findings.doubts.iter().map(located);
        for line in doubts.chain(reading.lack().map(str::to_owned)) {
            writeln!(out, "{line}")?;
        }
        let scenes = plural(reading.scenes(), "scene", "scenes");
        let sound = format!("prep that {} can take, with {scenes}", rules.title());
        (reading.findings.faults.iter().map(located).collect(), sound)
    };
    if !faults.is_empty() {
        out.flush()?;
        bail!("{name} has {}\n{}", plural(faults.len(), "fault", "faults"), faults.join("\n"));
    }
    Ok(writeln!(out, "{name} is {sound}")?)
}

/// Prep does not name its game, so it is taken for the one that makes the most of it.
fn best_reading(text: &str, file: &Path) -> Result<(RuleSet, Reading)> {
    let read = |rules: RuleSet| {
        let setting = import::Setting { path: import::path_of(file), ..rules.into() };
        Ok((rules, import::read_prep(text, &setting, &import::name_of(file))?))
    };
    let readings = RuleSet::ALL.into_iter().rev().map(read).collect::<Result<Vec<_>>>()?;
    readings.into_iter().max_by_key(|(_, reading)| reading.characters()).context("no game reads it")
}
