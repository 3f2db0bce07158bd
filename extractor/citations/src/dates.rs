use jurigraph_document::Date;

use crate::cursor::{Cursor, Parsed};

/// `5. 8. 2008`, `6. November 2019`, `20 december 2019`, `1st May, 2003` or `May 1, 2003`.
pub fn starting_at(start: Cursor<'_>) -> Parsed<'_, Date> {
    fn day(at: Cursor<'_>) -> Parsed<'_, i8> {
        let (day, after) = at.number().filter(|&(day, _)| day <= 31)?;
        Some((day as i8, after.skip_word(&["st", "nd", "rd", "th"])))
    }
    let named_month = |at: Cursor<'_>| at.is_word().then(|| Date::month_named(at.text()))?;
    let (day, month, at) = if let Some((first, after)) = day(start) {
        let at = after.skip('.').skip('-');
        let numeric = || day(at).filter(|(_, end)| at.index() > after.index() && end.class() == after.class());
        (first, named_month(at).or_else(|| Some(numeric()?.0))?, at.next())
    } else {
        let (day, after) = day(start.next().skip('.')).filter(|_| start.is_capital())?;
        (day, named_month(start)?, after)
    };
    let (year, end) = at.skip('.').skip('-').skip(',').year()?;
    Some((Date::new(year, Some(month), Some(day))?, end))
}
