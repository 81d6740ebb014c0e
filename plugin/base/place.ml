let is_known loc = Compat.line_of_loc loc > 0 && Compat.file_of_loc loc <> ""

let json loc =
  if is_known loc then
    Wire.obj [ ("file", Wire.string (Compat.file_of_loc loc)); ("line", Wire.int (Compat.line_of_loc loc)) ]
  else `Null

let libc = lazy (Compat.libc_dir () ^ "/")
let in_libc loc = Basics.starts_with ~prefix:(Lazy.force libc) (Compat.file_of_loc loc)
let first_known locs = Option.value (List.find_opt is_known locs) ~default:Compat.unknown_loc
