//! Why a file could not be read. Every message gives the cause and what to do about it.

use std::{fmt, io};

use super::commands;

pub const MAX_FILE_BYTES: u64 = 4 << 30;
pub const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_WORKBOOK_BYTES: u64 = 50 << 20;
pub const MAX_JSON_DEPTH: usize = 64;
pub const MAX_SERIES: usize = 200_000;

/// Why reading ended early. Boxed, so that a `Result` in a hot loop stays small.
#[derive(Debug)]
pub enum Stop {
    /// Why the file cannot be read without help.
    Ask(Box<str>),
    Fail(Box<Problem>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub cause: Cause,
    pub line: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Empty,
    Binary,
    WebPage,
    Unrecognised,
    Unreadable(String),
    BadGzip,
    BadWorkbook,
    OldWorkbook,
    CutOff,
    FileTooLarge,
    LineTooLong,
    WorkbookTooLarge,
    TooDeep,
    TooManySeries,
    BadJson(&'static str),
    ForeignJson,
    BadMetricLine(String),
    Prometheus(String),
    NoSeries,
    NoKnownMetric(Vec<String>),
    NoValidSample,
    SplitAverages,
    NoUtilization,
    Pmon,
    SmiReport,
    NoGpuId,
    NoRows,
    HeaderChanges,
    OneQuotedColumn,
    CellCount {
        found: usize,
        expected: usize,
    },
    BadCell {
        column: String,
        text: String,
        expected: &'static str,
    },
    NoGpuColumn,
    TresCutShort,
    IdCutShort,
    NoGpuJobs,
    OnlyShards,
    NoGpuTotals,
    NoPodHistory,
    NoGpuCharges,
    /// The bill's format, and the column.
    NoCloudColumn(&'static str, &'static str),
    ApiCosts,
    NoRequestTimes,
    MixedCurrencies(String, String),
}

impl Stop {
    pub fn ask(reason: &str) -> Self {
        Self::Ask(reason.into())
    }
}

impl Cause {
    pub fn at(self, line: u64) -> Stop {
        Stop::Fail(Box::new(Problem {
            cause: self,
            line: Some(line),
        }))
    }

    pub fn depends_on_other_files(&self) -> bool {
        matches!(self, Self::MixedCurrencies(..) | Self::TooManySeries)
    }

    /// The command that gives a usable file instead.
    pub fn command(&self) -> Option<String> {
        match self {
            Self::Pmon | Self::SmiReport | Self::NoGpuId => Some(commands::NVIDIA_SMI.into()),
            Self::NoGpuColumn | Self::TresCutShort | Self::IdCutShort => Some(commands::sacct(30)),
            Self::NoPodHistory => Some(commands::prometheus(commands::Thing::Cluster, 14)),
            Self::NoGpuTotals => Some(commands::sreport(30)),
            Self::SplitAverages => Some(commands::DUTY_QUERY.into()),
            Self::NoUtilization | Self::NoKnownMetric(_) => {
                Some(commands::prometheus(commands::Thing::Gpu, 14))
            }
            _ => None,
        }
    }
}

impl From<Cause> for Stop {
    fn from(cause: Cause) -> Self {
        Self::Fail(Box::new(Problem { cause, line: None }))
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        let cause = error
            .get_ref()
            .and_then(|inner| inner.downcast_ref::<Cause>())
            .cloned();
        cause
            .unwrap_or_else(|| Cause::Unreadable(error.to_string()))
            .into()
    }
}

impl std::error::Error for Cause {}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "Line {line}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = match self {
            Self::Empty => "The file is empty. Run the export again and check that it succeeds.",
            Self::Binary => {
                "This is binary data, not text. Export CSV, JSON or .xlsx, with text saved as UTF-8."
            }
            Self::WebPage => {
                "This is a web page or XML, perhaps a sign-in screen. Sign in and export the data again."
            }
            Self::Unrecognised => {
                "This is neither a table nor a metrics export. \"How do I get this file?\" lists what can be read."
            }
            Self::Unreadable(why) => {
                &format!("The file could not be read ({why}). Choose it again.")
            }
            Self::BadGzip => {
                "The gzip data is cut off or damaged. Copy or compress the file again."
            }
            Self::BadWorkbook => {
                "This zip file is not an .xlsx workbook, or is cut off. Unpack it, or save the sheet as CSV."
            }
            Self::OldWorkbook => {
                "This is an old .xls or a password-protected workbook. Save it as .xlsx or CSV."
            }
            Self::CutOff => {
                "The file is cut off: it ends in the middle of the data. Export or copy it again."
            }
            Self::FileTooLarge => {
                "The file is over the limit of 4 GB unpacked. Export a shorter period."
            }
            Self::LineTooLong => {
                "A row or line is over the limit of 1 MB. Look for a quotation mark that is never closed."
            }
            Self::WorkbookTooLarge => {
                "The workbook is over the limit of 50 MB, or of 300 MB of text in a sheet. Save the sheet as CSV."
            }
            Self::TooDeep => {
                "The JSON is nested beyond the limit of 64 levels. Use Prometheus's answer unchanged."
            }
            Self::TooManySeries => {
                "The import is over the limit of 200,000 series. Export fewer metrics or days."
            }
            Self::BadJson(expected) => &format!(
                "The JSON is not valid: expected {expected}. Export it again and leave it unedited."
            ),
            Self::ForeignJson => {
                "This JSON holds no metrics, jobs, allocations or token counts that are known here. If it holds a table, save \
                 that as CSV."
            }
            Self::BadMetricLine(text) => &format!(
                "\"{text}\" is not a valid metric line. If the file was cut off or edited, export it again."
            ),
            Self::Prometheus(said) if said.contains("maximum resolution") => &format!(
                "Prometheus answered with an error: \"{said}\". Use a larger step or a shorter period."
            ),
            Self::Prometheus(said) => &format!(
                "Prometheus answered with an error: \"{said}\". Correct the query and export again."
            ),
            Self::NoSeries => {
                "The query matched no series, so the result is empty. Check the metric's name and the period: \
                 Prometheus keeps 15 days unless told otherwise."
            }
            Self::NoKnownMetric(names) => &format!(
                "The file holds no GPU or serving metric that measures use. It holds {}. Export GPU utilization instead.",
                names.join(", ")
            ),
            Self::NoValidSample => {
                "The file has no valid sample: every value is missing, negative or far beyond its scale. \
                 Check that the exporter can read the GPUs."
            }
            Self::SplitAverages => {
                "One GPU appears as several series, and an average does not say how long each lasted, so they cannot \
                 be combined. Run the corrected query instead."
            }
            Self::NoUtilization => {
                "Utilization is [N/A] on every row. nvidia-smi reports none for a GPU that is split with MIG. \
                 Export DCGM_FI_PROF_GR_ENGINE_ACTIVE from dcgm-exporter instead."
            }
            Self::Pmon => {
                "This is nvidia-smi pmon output, which lists processes and not whole GPUs. Log with --query-gpu instead."
            }
            Self::SmiReport => {
                "This is nvidia-smi's full report, which cannot be read. Log with --query-gpu instead."
            }
            Self::NoGpuId => {
                "Many rows share one time, and no column tells their GPUs apart. Add the GPU's UUID."
            }
            Self::NoRows => {
                "The table has a header but no usable rows. Check the export's period and filters."
            }
            Self::HeaderChanges => {
                "A header with other columns starts here, so the rows below cannot be read like those above. Split \
                 the file at this line, and drop both parts."
            }
            Self::OneQuotedColumn => {
                "Each line is one cell in quotation marks, as when a spreadsheet opens a table as one column and \
                 saves it. Drop the original file instead."
            }
            Self::CellCount { found, expected } => &format!(
                "The row has {found} cells where the header has {expected}. The file may be cut off, or a value may \
                 hold the separator without quotation marks. Correct the row or export again."
            ),
            Self::BadCell {
                column,
                text,
                expected,
            } if text.contains(char::REPLACEMENT_CHARACTER) => &format!(
                "\"{text}\" in the column \"{column}\" is not {expected}: the file is not in UTF-8. Save it as \
                 \"CSV UTF-8\" or as .xlsx, or paste the cells."
            ),
            Self::BadCell { column, text, .. }
                if matches!(text.as_bytes(), [_, _, b':', _, _, b'.' | b',', _]) =>
            {
                &format!(
                    "\"{text}\" in the column \"{column}\" holds only minutes and seconds, as when a spreadsheet saves \
                 a log. Drop the original file instead."
                )
            }
            Self::BadCell {
                column,
                text,
                expected,
            } => &format!(
                "\"{text}\" in the column \"{column}\" is not {expected}. Correct it and try again."
            ),
            Self::NoGpuColumn => {
                "This job list does not say how many GPUs each job had. Have sacct print AllocTRES."
            }
            Self::TresCutShort => {
                "sacct's fixed-width output cut AllocTRES short, hiding the GPUs. Export with -P."
            }
            Self::IdCutShort => {
                "sacct's fixed-width output cut JobID short, so steps cannot be told from jobs. Export with -P."
            }
            Self::OnlyShards => {
                "Every GPU job here ran on shards or MPS shares, and sacct does not say how much of a GPU those are. \
                 Export the GPUs' own readings instead."
            }
            Self::NoGpuTotals => {
                "This report has no total for gres/gpu. Run sreport with -T gres/gpu, for a period with GPU jobs."
            }
            Self::NoPodHistory => {
                "These Kubernetes metrics give no figure alone. They wait for the rest: drop in the pods' GPU \
                 requests, their phases and the nodes' capacity."
            }
            Self::NoGpuJobs => {
                "No job here ran on a GPU: the rows are job steps, waiting jobs or jobs without GPUs. Export whole \
                 jobs, and check that Slurm's AccountingStorageTRES includes gres/gpu."
            }
            Self::NoGpuCharges => {
                "No row holds GPU-hours. Check that the file covers your GPU use."
            }
            Self::NoCloudColumn(format, column) => &format!(
                "This {format} lacks the column \"{column}\", so what its GPUs cost cannot be worked out. Export it \
                 again with all its columns."
            ),
            Self::ApiCosts => {
                "This is an API's cost export: it holds what you spent, and no tokens. Drop in the usage export \
                 instead, or type a month's total under “Start from my API bill” in “How many GPUs for a model?”"
            }
            Self::NoRequestTimes => {
                "The entries have token counts but no time, so their period is unknown. Export them with a timestamp."
            }
            Self::MixedCurrencies(earlier, this) => &format!(
                "This file is in {this} and an earlier one is in {earlier}. Currencies are never summed: \
                 remove the other file, or convert one of them."
            ),
        };
        f.write_str(text)
    }
}

/// The start of a piece of the user's file, short enough to quote.
pub fn excerpt(bytes: &[u8]) -> String {
    const LENGTH: usize = 120;
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(LENGTH)]);
    format!(
        "{}{}",
        text.trim(),
        if bytes.len() > LENGTH { "…" } else { "" }
    )
}
