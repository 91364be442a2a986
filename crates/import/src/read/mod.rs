//! Bytes to [`Records`]. The first bytes tell the format; its reader then streams the file.

mod clock_change;
mod collector;
mod jobs;
mod json;
mod json_rows;
mod kubernetes;
mod labels;
mod log;
mod lost_seconds;
mod number;
mod opencost;
mod prometheus_json;
mod prometheus_text;
mod request_json;
mod reruns;
mod smi;
mod source;
mod subject;
mod table;
mod time;
mod tokens;
mod unnamed;
mod workbook;

use std::io::Read;

pub use collector::KnownSeries;
pub use jobs::slurm::typed_gpus;
pub use kubernetes::ClusterMetrics;
pub use source::Source;

use super::form::Form;
use super::problem::{Cause, MAX_LINE_BYTES, Stop};
use super::records::Records;
use collector::Collector;
use jobs::{pbs, sacct_json, sreport};

/// A job's log may hold much else before nvidia-smi's first screen.
const SCREEN_WITHIN: usize = 64 << 10;

/// Reads one file. The series of earlier files count towards the limit with its own.
pub fn read(source: &dyn Source, form: &mut Form, known: KnownSeries) -> Result<Records, Stop> {
    let collector = Collector::new(known, form);
    match source::first_bytes(source::unpacked(source)?, 4)?.as_slice() {
        b"PK\x03\x04" => workbook::read(source, form, collector),
        [0xd0, 0xcf, 0x11, 0xe0] => Err(Cause::OldWorkbook.into()),
        _ => read_text(source, form, collector),
    }
}

fn read_text(source: &dyn Source, form: &mut Form, collector: Collector) -> Result<Records, Stop> {
    let mut stream = source::text(source)?;
    let head = source::first_bytes(&mut stream, 2 * MAX_LINE_BYTES as u64)?;
    let opening = &head[..head.len().min(4096)];
    let controls = opening
        .iter()
        .filter(|&&byte| byte < 9 || (14..27).contains(&byte))
        .count();
    if opening.starts_with(b"%PDF") || (controls > 2 && controls * 50 > opening.len()) {
        return Err(Cause::Binary.into());
    }
    let mut content = head.trim_ascii_start();
    if content.starts_with(b"```") {
        content =
            content[memchr::memchr(b'\n', content).unwrap_or(content.len())..].trim_ascii_start();
    }
    let content = prometheus_json::from_first_answer(content);
    let holds = |text: &[u8]| memchr::memmem::find(opening, text).is_some();
    let start = &content[..content.len().min(opening.len())];
    let is_other_json = prometheus_json::recognises(content) && !holds(b"\"metric\"");
    if content.is_empty() {
        Err(Cause::Empty.into())
    } else if smi::screen::recognises(&head[..head.len().min(SCREEN_WITHIN)]) {
        smi::screen::read(Box::new(head.as_slice().chain(stream)), form, collector)
    } else if smi::dmon::recognises(start) {
        smi::dmon::read(Box::new(head.as_slice().chain(stream)), form, collector)
    } else if sacct_json::recognises(start) {
        sacct_json::read(Box::new(content.chain(stream)), form)
    } else if sreport::recognises(start) {
        sreport::read(Box::new(head.as_slice().chain(stream)), form)
    } else if pbs::recognises_log(start) {
        pbs::read_log(Box::new(head.as_slice().chain(stream)), form)
    } else if pbs::recognises_qstat(start) {
        pbs::read_qstat(Box::new(head.as_slice().chain(stream)), form)
    } else if pbs::recognises_json(start) {
        pbs::read_json(Box::new(content.chain(stream)), form)
    } else if prometheus_text::recognises(content) {
        prometheus_text::read(Box::new(head.as_slice().chain(stream)), form, collector)
    } else if is_other_json && opencost::recognises(content) {
        opencost::read(Box::new(content.chain(stream)), form)
    } else if is_other_json && request_json::recognises(content) {
        request_json::read(Box::new(content.chain(stream)), form)
    } else if prometheus_json::recognises(content) {
        prometheus_json::read(Box::new(content.chain(stream)), form, collector)
    } else if content.starts_with(b"<") {
        Err(Cause::WebPage.into())
    } else if holds(b"NVSMI LOG") {
        Err(Cause::SmiReport.into())
    } else {
        table::read(source, &head, form, collector)
    }
}
