//! Reading characters, in whichever form they are written.

use serde_json::Value;

use super::{
    cast::CastReader, error::Result, found::ImportKind, game, setting::Setting, spreadsheet,
    stat_block,
};

pub(super) fn sheets(
    text: &str,
    json: Option<&Value>,
    setting: Setting,
    kind: ImportKind,
) -> Result<CastReader> {
    let mut cast = CastReader::new(setting, kind);
    if let Some(json) = json {
        game::read_json(json, &mut cast)?;
    } else if !spreadsheet::read(text, &mut cast)? {
        stat_block::read(text, &mut cast)?;
    }
    cast.close()
}
