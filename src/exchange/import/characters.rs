//! Reading characters, in whichever form they are written.

use serde_json::Value;

use super::{
    Error, cast::CastReader, error::Result, found::ImportKind, setting::Setting, spreadsheet,
    stat_block,
};
use crate::table::RuleSet;

pub(super) fn sheets(
    text: &str,
    json: Option<&Value>,
    setting: Setting,
    kind: ImportKind,
) -> Result<CastReader> {
    let mut cast = CastReader::new(setting, kind);
    if let Some(json) = json {
        let read = RuleSet::ALL.iter().find_map(|rules| rules.game().read_json(json, &mut cast));
        read.unwrap_or_else(|| Err(Error::unread("A sheet in JSON")))?;
    } else if !spreadsheet::read(text, &mut cast)? {
        stat_block::read(text, &mut cast)?;
    }
    cast.close()
}
