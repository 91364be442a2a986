//! nvidia-smi's plain status screen, once or in a loop. Each screen has the time above it, and two lines for a GPU:
//!
//! ```text
//! |   0  NVIDIA H100 80GB HBM3      On  | 00000000:18:00.0 Off |                    0 |
//! | N/A   41C    P0        312W /  700W |  61234MiB / 81559MiB |     87%      Default |
//! ```

use std::io::Read;

use super::Polls;
use crate::account::{Account, Counted, Fate, Reason, TORN_END};
use crate::form::Form;
use crate::metrics::{BUSY_PERCENT, POWER};
use crate::problem::Stop;
use crate::read::collector::Collector;
use crate::read::log::TORN;
use crate::read::source::{Line, Lines};
use crate::records::Records;

const REST: Reason = Reason::harmless("other lines of the screen, such as headings and processes");

pub fn recognises(head: &[u8]) -> bool {
    let holds = |text: &str| memchr::memmem::find(head, text.as_bytes()).is_some();
    holds("Pwr:Usage/Cap") || holds("| NVIDIA-SMI")
}

pub fn read(
    stream: Box<dyn Read + '_>,
    form: &mut Form,
    collector: Collector,
) -> Result<Records, Stop> {
    let mut account = Account::new("nvidia-smi's status screen", Counted::Samples);
    let mut polls = Polls::new(collector);
    let mut named = None;
    Lines::new(stream).each(&mut account, |line| read_line(line, &mut named, &mut polls))?;
    polls.finish(account, form)
}

/// `named` is the index and model on the line before, if that was a GPU's first.
fn read_line(
    line: Line,
    named: &mut Option<(u32, String)>,
    polls: &mut Polls,
) -> Result<Fate, Stop> {
    let gpu = named.take();
    if line.text.iter().all(|byte| b"+-=| ".contains(byte)) {
        return Ok(Fate::Blank);
    }
    let text = String::from_utf8_lossy(line.text);
    let cells: Vec<_> = text.split('|').collect();
    Ok(match (cells.as_slice(), gpu) {
        ([_], _) => polls.take_stamp(line.text).unwrap_or(Fate::LeftOut(&REST)),
        ([_, card, bus, _, _], _) if is_bus_id(bus) => {
            *named = index_and_model(card);
            Fate::LeftOut(&REST)
        }
        ([_, power, _, busy, _], Some((index, model)))
            if power.contains('/') || power.contains("ERR!") =>
        {
            let busy = busy.split_whitespace().next().unwrap_or("");
            let readings = [(BUSY_PERCENT, busy), (POWER, power_draw(power))];
            polls.add(index, &model, &readings)?
        }
        (_, Some(_)) if line.unterminated => Fate::LeftOut(&TORN_END),
        // A GPU's first line starts with its index.
        ([_, card, ..], None)
            if line.unterminated && !text.ends_with('|') && index_and_model(card).is_some() =>
        {
            Fate::LeftOut(&TORN_END)
        }
        (_, Some(_)) => Fate::LeftOut(&TORN),
        ([_, _, memory, busy, _], None) if memory.contains("MiB") && busy.contains('%') => {
            Fate::LeftOut(&TORN)
        }
        _ => Fate::LeftOut(&REST),
    })
}

fn is_bus_id(cell: &str) -> bool {
    let first = cell.split_whitespace().next().unwrap_or("");
    first.matches(':').count() == 2 && first.contains('.')
}

/// The last word is the persistence mode, or on Windows the driver model.
fn index_and_model(cell: &str) -> Option<(u32, String)> {
    let words: Vec<_> = cell.split_whitespace().collect();
    let [index, model @ .., _] = words.as_slice() else {
        return None;
    };
    Some((index.parse().ok()?, model.join(" ")))
}

/// What stands before the limit, in `312W /  700W`.
fn power_draw(cell: &str) -> &str {
    let before_limit = cell.rsplit_once(" /").map_or("", |(before, _)| before);
    before_limit.split_whitespace().next_back().unwrap_or("")
}
