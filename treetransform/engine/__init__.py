"""`apply`, `restore` and `fit`: rules over whole files, with no parser in sight."""
