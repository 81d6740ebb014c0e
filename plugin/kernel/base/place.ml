type t = { file : string; line : int }

let is_known loc = Compat.line_of_loc loc > 0 && Compat.file_of_loc loc <> ""
let of_loc loc = if is_known loc then Some { file = Compat.file_of_loc loc; line = Compat.line_of_loc loc } else None
let libc = lazy (Compat.libc_dir () ^ "/")
let is_libc_file file = Basics.starts_with ~prefix:(Lazy.force libc) file
let in_libc loc = is_libc_file (Compat.file_of_loc loc)
let first_known locs = Option.value (List.find_opt is_known locs) ~default:Compat.unknown_loc
