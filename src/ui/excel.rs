use super::App;

pub fn export(app: App) {
    app.alert("The workbook is not built yet.".into());
}
