//! Wrong, broken and oversized files.

use std::io::{self, Read};

use import::Source;

use crate::prometheus::FORMS;
use crate::saving::workbook;
use crate::visit::{Visit, import};
use crate::{UTIL, gzip, matrix, steady};

#[test]
fn an_error_names_the_file_and_the_cause() {
    let packed = gzip(FORMS[0].as_bytes());
    let cases: [(&[u8], &str); 16] = [
        (b"", "is empty"),
        (b" \r\n\n", "is empty"),
        (
            b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0",
            "binary data",
        ),
        (b"%PDF-1.7\n", "binary data"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
        (b"<!doctype html><title>Sign in</title>", "web page"),
        (
            b"Dear all,\nplease find the export attached.\n",
            "neither a table nor",
        ),
        (
            br#"{"name":"app","version":"1.0"}"#,
            "holds no metrics, jobs",
        ),
        (&FORMS[0].as_bytes()[..150], "cut off"),
        (&packed[..packed.len() - 12], "gzip data is cut off"),
        (&workbook()[..900], "not an .xlsx workbook, or is cut off"),
        (
            b"DCGM_FI_DEV_GPU_UTIL{gpu=\"0\"} 1 1767225600000\nDCGM_FI_DEV_GPU_UTIL{gp\n",
            "Line 2: ",
        ),
        (
            br#"{"status":"error","error":"parse error at char 4"}"#,
            "\"parse error at char 4\"",
        ),
        (
            br#"{"status":"success","data":{"result":[]}}"#,
            "matched no series",
        ),
        (
            b"# TYPE node_load1 gauge\nnode_load1 0.5\n",
            "It holds node_load1",
        ),
        (b"date,gpu hours,amount\n", "no usable rows"),
    ];
    for (bytes, cause) in cases {
        assert!(
            import(bytes)
                .fails(cause)
                .says("file1 could not be used")
                .measures()
                .is_empty()
        );
    }
    import(matrix(&[steady(UTIL, "UUID=a", 0..3, f64::NAN)])).fails("no valid sample");
}

/// A start, and then one byte for ever: only a limit can end it.
struct Endless(&'static [u8], u8);

impl Source for Endless {
    fn open(&self) -> Box<dyn Read + '_> {
        Box::new(self.0.chain(io::repeat(self.1)))
    }
}

#[test]
fn a_limit_stops_the_import_at_once_and_is_named() {
    let cases = [
        (Endless(b"gpu hours,amount\n1,2\n\"", b'x'), "limit of 1 MB"),
        (
            Endless(b"# TYPE a gauge\na 1\n", b'x'),
            "Line 3: A row or line is over the limit of 1 MB",
        ),
        (
            Endless(b"JobID|State|Elapsed|AllocTRES\n", b'x'),
            "limit of 1 MB",
        ),
        (Endless(b"{\"data\":", b'['), "limit of 64 levels"),
        (Endless(b"PK\x03\x04", 0), "limit of 50 MB"),
    ];
    for (source, limit) in cases {
        Visit::new().and_source(source).fails(limit);
    }
}

#[test]
fn the_limit_on_series_is_for_all_files_together() {
    let scrape = |gpus: std::ops::Range<u32>| {
        gpus.map(|gpu| format!("{UTIL}{{gpu=\"{gpu}\"}} 1\n"))
            .collect::<String>()
    };
    let visit = import(scrape(0..2)).and(scrape(2..200_001));
    assert_eq!(
        visit.fails("limit of 200,000 series").measure("gpus"),
        Some(2.0)
    );
}

#[test]
fn a_series_that_comes_again_in_a_later_export_counts_once_towards_the_limit() {
    let scrape = |second: i64| {
        let line = |gpu| {
            format!(
                "{UTIL}{{UUID=\"u{}\",pod=\"p{gpu}\"}} 1 {second}000\n",
                gpu % 2
            )
        };
        (0..100_001).map(line).collect::<String>()
    };
    import(scrape(crate::START))
        .and(scrape(crate::START + 3600))
        .gives(&[("observed_gpu_hours", 4.0)]);
}
