type t = Malloc | Calloc | Realloc | Free

let known = [ (("malloc", 1), Malloc); (("calloc", 2), Calloc); (("realloc", 2), Realloc); (("free", 1), Free) ]
let is_name name = List.exists (fun ((other, _), _) -> other = name) known

let of_function kf =
  match List.assoc_opt (Funcs.name kf, List.length (Kernel_function.get_formals kf)) known with
  | Some _ as found when Funcs.is_libc kf -> found
  | _ -> None

let is_one kf = Option.is_some (of_function kf)
