//! What a column can mean, and the headers that say so. A new source is a few names here.

use crate::metrics::{BUSY_PERCENT, KNOWN, Meaning, Metric, POWER, RUNNING, Scale};
use crate::read::tokens;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Ignore,
    Time,
    /// The clock, where the date has a column of its own.
    TimeOfDay,
    /// Read as the Prometheus label of this name.
    Label(&'static str),
    MetricName,
    Value,
    Metric(Metric),
    JobId,
    Gpus,
    Tres,
    Start,
    End,
    Duration,
    State,
    GpuHours,
    /// What a bill's hours are multiplied by, besides its GPUs.
    Factor,
    QuantityUnit,
    Amount,
    Tier,
    Currency,
    InputTokens,
    OutputTokens,
    CacheRead,
    CacheWrite,
    RequestCount,
}

impl Role {
    /// Whether the column's numbers are summed, so that a unit in its header changes the result.
    pub fn is_quantity(self) -> bool {
        use Role::*;
        matches!(
            self,
            GpuHours | Amount | InputTokens | OutputTokens | CacheRead | CacheWrite | RequestCount
        )
    }
}

pub const GPU: Role = Role::Label("gpu");
pub const UUID: Role = Role::Label("uuid");
pub const SERIAL: Role = Role::Label("serial");
pub const MODEL: Role = Role::Label("modelName");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Billing,
    Jobs,
    Requests,
    Telemetry,
}

pub const KINDS: [Kind; 4] = [Kind::Billing, Kind::Jobs, Kind::Requests, Kind::Telemetry];

impl Kind {
    /// Whether these roles are enough to read such a table.
    pub fn is_met_by(self, roles: &[Role]) -> bool {
        let has = |role| roles.contains(&role);
        match self {
            Self::Billing => has(Role::GpuHours) && has(Role::Amount),
            Self::Jobs => {
                let timed = has(Role::Duration) || (has(Role::Start) && has(Role::End));
                timed && (has(Role::Gpus) || has(Role::Tres))
            }
            Self::Requests => {
                has(Role::Time) && (has(Role::OutputTokens) || has(Role::InputTokens))
            }
            Self::Telemetry => {
                roles.iter().any(|role| matches!(role, Role::Metric(_)))
                    || (has(Role::MetricName) && has(Role::Value))
            }
        }
    }

    pub fn columns(self) -> &'static [Column] {
        match self {
            Self::Billing => BILLING,
            Self::Jobs => JOBS,
            Self::Requests => REQUESTS,
            Self::Telemetry => TELEMETRY,
        }
    }
}

/// Names are in lower case without punctuation, separated by spaces, the best first.
pub struct Column {
    pub role: Role,
    /// Headers that leave no doubt.
    pub plain: &'static str,
    /// Parts of a header that suggest the role.
    pub hints: &'static str,
}

const fn column(role: Role, plain: &'static str, hints: &'static str) -> Column {
    Column { role, plain, hints }
}

const TIME: Column = column(
    Role::Time,
    "timestamp ts datetime date time createdat created",
    "time date",
);

#[rustfmt::skip]
const BILLING: &[Column] = &[
    column(Role::Time, "periodstart billingperiodstart periodfrom date usagedate month billingmonth period billingperiod startdate day invoicedate \
        billingdate timestamp time ts", "date month period datum"),
    column(Role::GpuHours, "gpuhours gpuhour gpuhrs gpuh gpuminutes gpuseconds",
        "gpuh gputime hours hrs stunden heures horas minute seconds duration quantity qty usage menge days tage"),
    column(Role::Gpus, "gpus gpucount numgpus ngpus numberofgpus noofgpus gpuqty gpuquantity", "gpus anzahlgpu cards"),
    column(Role::Amount, "amount revenue",
        "amount revenue net total cost charge invoiced billed betrag umsatz montant importe sales price"),
    column(Role::End, "periodend billingperiodend enddate periodto", ""),
    column(Role::QuantityUnit, "unit uom unitofmeasure usageunit consumedunit pricingunit einheit", ""),
    column(Role::Tier, "tier plan pricingtier", "tier plan tarif type"),
    column(Role::Currency, "currency currencycode ccy", "currency währung devise"),
];

#[rustfmt::skip]
const JOBS: &[Column] = &[
    column(Role::JobId, "jobid jobidraw job id", "jobid"),
    column(Role::Tres, "alloctres allocgres", "tres gres"),
    column(Role::Gpus, "gpus gpucount numgpus numgpu ngpus gpunum resourcelistngpus", "gpus gpu"),
    column(Role::Start, "start starttime startedat started stime", "start begin"),
    column(Role::End, "end endtime endedat ended finishedat finished", "end finish stop"),
    column(Role::Duration, "elapsedraw elapsed duration runtime resourcesusedwalltime", "elapsed duration runtime walltime hours seconds"),
    column(Role::State, "state status jobstate", "state status outcome result"),
];

#[rustfmt::skip]
const REQUESTS: &[Column] = &[
    column(Role::Time, tokens::TIME, "time date day month"),
    column(Role::CacheWrite, tokens::CACHE_WRITE, "cachewrit cachecreat"),
    column(Role::CacheRead, tokens::CACHE_READ, "cacheread cachehit cachedtok cachedinput inputcached tokenscached"),
    column(Role::InputTokens, tokens::INPUT, "inputtok prompttok contexttok requesttok tokensin tokensprompt input prompt"),
    column(Role::OutputTokens, tokens::OUTPUT,
        "outputtok completiontok generatedtok responsetok tokensout tokenscompletion output completion"),
    column(Role::RequestCount, tokens::REQUESTS, "requests calls"),
];

#[rustfmt::skip]
const TELEMETRY: &[Column] = &[
    TIME,
    column(UUID, "uuid gpuuuid", "uuid"),
    column(GPU, "index gpu gpuindex gpuid pcibusid gpubusid", "index card device"),
    column(SERIAL, "serial serialnumber gpuserial", ""),
    column(Role::Label("hostname"), "hostname host node instance", "host node server machine"),
    column(Role::MetricName, "metric metricname name", ""),
    column(Role::Value, "value", ""),
    column(MODEL, "modelname gpuname name model", ""),
    column(Role::Label("exported_pod"), "exportedpod hpcjob jobid", ""),
    column(Role::Label("pod"), "pod", ""),
    column(Role::Label("namespace"), "exportednamespace namespace", ""),
    column(Role::Label("GPU_I_PROFILE"), "gpuiprofile", ""),
    column(Role::Label("GPU_I_ID"), "gpuiid", ""),
    column(Role::Label("engine"), "engine", ""),
    column(Role::Metric(BUSY_PERCENT), "", "gpuutil utilizationgpu utilisation utilization util busy load usage"),
    column(Role::Metric(Metric(Meaning::SmActive, Scale::Ratio)), "", "smact"),
    column(Role::Metric(POWER), "", "powerdraw powerusage power watt"),
    column(Role::Metric(RUNNING), "", "running inflight"),
];

/// Every role as an option of the mapping screen: meaning, value and wording.
pub fn options() -> Vec<(Role, &'static str, &'static str)> {
    let mut options = vec![
        (Role::Ignore, "ignore", "Not used"),
        (Role::Time, "time", "Date or time"),
        (
            Role::TimeOfDay,
            "clock",
            "Time of day, beside a date column",
        ),
    ];
    options.extend(
        KNOWN
            .iter()
            .map(|known| (Role::Metric(known.metric), known.id, known.label)),
    );
    options.extend([
        (GPU, "gpu", "GPU: number or name"),
        (UUID, "uuid", "GPU: UUID"),
        (SERIAL, "serial", "GPU: serial number"),
        (Role::Label("hostname"), "host", "GPU: host"),
        (MODEL, "model", "GPU: model"),
        (
            Role::Label("exported_pod"),
            "workload",
            "GPU: workload that holds it",
        ),
        (Role::Label("pod"), "pod", "GPU: Kubernetes pod"),
        (Role::Label("namespace"), "namespace", "GPU: namespace"),
        (
            Role::Label("GPU_I_PROFILE"),
            "mig_profile",
            "GPU: MIG profile",
        ),
        (Role::Label("GPU_I_ID"), "mig_id", "GPU: MIG instance"),
        (Role::Label("engine"), "engine", "Model server: engine"),
        (Role::MetricName, "metric", "Metric: name"),
        (Role::Value, "value", "Metric: value"),
        (Role::GpuHours, "gpu_hours", "Billing: GPU-hours"),
        (
            Role::Factor,
            "factor",
            "Billing: machines or days, to multiply the hours by",
        ),
        (
            Role::QuantityUnit,
            "quantity_unit",
            "Billing: the quantity's unit",
        ),
        (Role::Amount, "amount", "Billing: amount"),
        (Role::Tier, "tier", "Billing: tier"),
        (Role::Currency, "currency", "Billing: currency"),
        (Role::JobId, "job_id", "Job: id"),
        (Role::Gpus, "gpus", "Job or billing: number of GPUs"),
        (Role::Tres, "tres", "Job: Slurm resources (TRES)"),
        (Role::Start, "start", "Job: start"),
        (Role::End, "end", "Job or billing period: end"),
        (Role::Duration, "duration", "Job: duration"),
        (Role::State, "state", "Job: how it ended"),
        (Role::InputTokens, "input_tokens", "Request: input tokens"),
        (
            Role::OutputTokens,
            "output_tokens",
            "Request: output tokens",
        ),
        (
            Role::CacheRead,
            "cache_read",
            "Request: tokens read from a cache",
        ),
        (
            Role::CacheWrite,
            "cache_write",
            "Request: tokens written to a cache",
        ),
        (
            Role::RequestCount,
            "requests",
            "Request: how many the row stands for",
        ),
    ]);
    options
}
