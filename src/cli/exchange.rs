//! The subcommands that bring sheets and tables in, and take the story out.

use std::{
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::{
    campaigns::{open, report_warnings},
    complain,
};
use crate::{command::Request, import, rules::limits, store, view::Audience};

#[derive(clap::Args)]
pub struct Import {
    campaign: String,
    /// Stat blocks, CSV, Cortex Toolkit JSON or a roll table; `-` is standard input
    file: std::path::PathBuf,
    /// What the file holds
    #[arg(long = "as", value_name = "KIND", ignore_case = true, default_value = "pc")]
    kind: Kind,
    /// Show what was understood, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Pc,
    Npc,
    Table,
}

pub fn import(out: &mut impl Write, Import { campaign, file, kind, dry_run }: &Import) -> Result<()> {
    let mut session = open(campaign, None)?;
    let (text, source, name) = match file == Path::new("-") {
        true => (standard_input()?, "standard input".into(), String::new()),
        false => (store::read_text(file, limits::FILE)?, file.to_string_lossy(), name_of(file)),
    };
    let kind = match kind {
        Kind::Pc => import::Kind::Pc,
        Kind::Npc => import::Kind::Npc,
        Kind::Table => import::Kind::Table,
    };
    let found = import::read(&text, session.campaign().rules(), kind, &name).with_context(|| source.to_string())?;
    let mut lines = found.preview;
    if !dry_run {
        let done = session.submit(Request::Act(Box::new(found.action)), Audience::Gm);
        report_warnings(&mut session);
        lines.extend(done?.lines);
    }
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()?;
    if !found.kept.is_empty() {
        let fate = if kind == import::Kind::Table { "" } else { "; what has an owner is in that sheet's notes" };
        complain(&format!("not understood{fate}:\n  {}", found.kept.join("\n  ")));
    }
    Ok(())
}

/// One byte past the limit is enough for the import to refuse it.
fn standard_input() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().take(limits::FILE + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(
        bytes.len() as u64 <= limits::FILE,
        "standard input is past the limit of {} MiB",
        limits::FILE >> 20
    );
    store::decode(&bytes).context("standard input is not UTF-8; save it as that")
}

/// `dock_rumours.md` is "dock rumours".
fn name_of(file: &Path) -> String {
    file.file_prefix().unwrap_or_default().to_string_lossy().replace(['_', '-'], " ")
}
