//! The CSV of Google Cloud's billing reports and cost table, by SKU.

use super::Provider;

pub const REPORT: Provider = Provider {
    format: "Google Cloud billing report",
    essentials: ["SKU description", "Cost", "Usage amount"],
    description: &["skudescription"],
    billed: &["unroundedsubtotal", "subtotal", "unroundedcost", "cost"],
    quantities: &[("usageamount", "usageunit")],
    category: &["costtype"],
    taxes: &["tax"],
    pricing: &["skudescription"],
    spot: &["spot", "preemptible"],
    currency: &["currency"],
    start: &["date", "usagestartdate", "usagestarttime", "month"],
    resource: &["projectid", "skuid"],
    ..Provider::NONE
};
