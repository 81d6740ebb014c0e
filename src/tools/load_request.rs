//! What a call asks to load: its own arguments, over those of earlier calls, over the project file.

use super::project_file::{self, NAME, ProjectFile};
use crate::failure::Result;
use crate::session::Session;
use crate::session::options::{LoadOptions, LoadSpec, Overrides};

/// What a call asks to load. Where it names no sources, it amends the current project.
pub struct Request {
    pub files: Option<Vec<String>>,
    pub options: LoadOptions,
    pub no_project_file: Option<bool>,
}

impl Request {
    fn names_sources(&self) -> bool {
        self.files.is_some() || self.options.compilation_database.is_some()
    }
}

/// What the callers have asked for so far, this one included.
fn overrides(request: &Request, current: Option<&LoadSpec>) -> Overrides {
    let earlier = match current.filter(|_| !request.names_sources()) {
        Some(LoadSpec { overrides: Some(overrides), .. }) => overrides.clone(),
        Some(LoadSpec { project_file: None, options, .. }) => {
            Overrides { sources: true, no_project_file: false, options: options.clone() }
        }
        _ => Overrides { sources: request.names_sources(), ..Overrides::default() },
    };
    Overrides {
        sources: earlier.sources,
        no_project_file: request.no_project_file.unwrap_or(earlier.no_project_file),
        options: request.options.clone().over(&earlier.options),
    }
}

/// The project file, unless there is none or the caller declines it.
pub fn in_force(session: &Session, request: &Request, current: Option<&LoadSpec>) -> Result<Option<ProjectFile>> {
    let is_declined = overrides(request, current).no_project_file || session.settings.no_project_file;
    let is_absent = || std::fs::metadata(NAME).is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound);
    if is_declined || is_absent() { Ok(None) } else { project_file::read().map(Some) }
}

/// What to load. Each option that a caller has given overrides the file's.
pub fn resolve(session: &Session, request: Request, current: Option<&LoadSpec>) -> Result<LoadSpec> {
    let (overrides, file) = (overrides(&request, current), in_force(session, &request, current)?);
    let files = match &file {
        _ if request.names_sources() => request.files,
        Some(file) if !overrides.sources => file.sources()?,
        _ => current.map(|current| current.files.clone()),
    };
    let options = overrides.options.clone().over(&file.as_ref().map(|file| file.load.clone()).unwrap_or_default());
    Ok(LoadSpec {
        project_file: file.as_ref().map(|_| NAME.into()),
        overrides: Some(overrides).filter(|it| it.no_project_file || (file.is_some() && *it != Overrides::default())),
        ..LoadSpec::new(files, options)?
    })
}
