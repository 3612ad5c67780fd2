"""Trees and reports for terminals, pages and spreadsheets."""
