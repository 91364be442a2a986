use gpu_breakeven::import::{form::Form, measure::Measures, problem::Stop, read::read};

#[test]
fn shared_exports_end_as_expected() {
    let Ok(expected) = std::fs::read("../shared/exports/expected.json") else { return eprintln!("skipped") };
    let expected: serde_json::Value = serde_json::from_slice(&expected).unwrap();
    for (name, want) in expected.as_object().unwrap() {
        let bytes = std::fs::read(format!("../shared/exports/{name}")).unwrap();
        let mut outcome = read(&bytes, &mut Form::default(), 200_000);
        let state = match &outcome {
            Ok(_) => "done",
            Err(Stop::Ask(_)) => "asking",
            _ => "error",
        };
        assert_eq!(state, want["state"], "{name} {:?}", outcome.err());
        if let Err(Stop::Ask(question)) = &outcome {
            let answers = question.fields.iter().map(|field| (field.id.clone(), field.proposal.clone())).collect();
            outcome = read(&bytes, &mut Form::new(answers, Vec::new(), false), 200_000);
        }
        let Some(wanted) = want["measures"].as_object().or(want["after_answer"].as_object()) else { continue };
        let list = Measures::of(&[(name, &outcome.unwrap())], 5.0).list();
        for (id, want) in wanted {
            let (got, want) = (list.iter().find(|measure| measure.id == id).expect(id).value, want.as_f64().unwrap());
            assert!((got - want).abs() <= want * 1e-3, "{name} {id}: {got}, not {want}");
        }
    }
}
