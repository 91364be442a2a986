//! A log with a row for each request: its time and its token counts.

use super::cells::Cells;
use super::roles::Role;
use crate::problem::{Cause, Stop};
use crate::read::number::is_blank;
use crate::records::{Account, Records, RequestLog};
use crate::samples::Samples;

const MAX_TOKENS: f64 = 1e15;

pub fn read(cells: &mut Cells) -> Result<Records, Stop> {
    cells.confirm_columns()?;
    let table = cells.table;
    let time_column = table.column(Role::Time).ok_or(Cause::NoRows)?;
    let columns = [
        table.column(Role::InputTokens),
        table.column(Role::OutputTokens),
    ];
    let mut account = Account {
        format: "Request log",
        unit: "Requests",
        ..Account::default()
    };
    let (mut log, mut rows, mut uncounted) = (RequestLog::default(), table.rows()?, [0; 2]);
    while rows.advance()? {
        let fits = rows.fits(table.roles.len());
        let Some(time) = cells.time(&rows, time_column)?.filter(|_| fits) else {
            match cells.excuse(&rows) {
                _ if rows.is_empty() => {}
                Some(excuse) => account.leave_out(excuse, 1),
                None if !fits => return Err(cells.wrong_width(&rows)),
                None if rows.cell(time_column).is_empty() => {
                    account.leave_out("rows with no time", 1)
                }
                None => return Err(cells.bad(&rows, time_column, "a date or time")),
            }
            continue;
        };
        for ((column, samples), uncounted) in columns
            .into_iter()
            .zip([&mut log.input, &mut log.output])
            .zip(&mut uncounted)
        {
            let Some(column) = column else { continue };
            let tokens = match cells.number(rows.cell(column))? {
                Some((tokens, _)) if (0.0..MAX_TOKENS).contains(&tokens) => tokens,
                None if is_blank(rows.cell(column)) => {
                    *uncounted += 1;
                    0.0
                }
                _ => return Err(cells.bad(&rows, column, "a number of tokens")),
            };
            samples.push(time, (tokens + 0.5) as u64);
        }
        account.used += 1;
    }
    for ((side, samples), uncounted) in [("input", &mut log.input), ("output", &mut log.output)]
        .into_iter()
        .zip(uncounted)
    {
        if uncounted == account.used {
            *samples = Samples::default();
            account.warnings.push(format!(
                "The column of {side} tokens is empty, so they are unknown."
            ));
        } else if uncounted > 0 {
            account.warnings.push(format!(
                "Empty counts of {side} tokens are taken as zero ({uncounted} in all)."
            ));
        }
    }
    if log.input.count() + log.output.count() == 0 {
        return Err(Cause::NoRows.into());
    }
    Ok(Records {
        requests: Some(log),
        account,
        ..Records::default()
    })
}
