type t = {
  layout : Machine_compat.layout;
  short_enums : bool;
  wraps : bool;
  strict_aliasing : bool;
  headers : (string * string) list;
  wrapper : string;
}

let description = ref ""
let describe () = !description
let is_strict = ref true
let has_strict_aliasing () = !is_strict

(* The wrappers hold only macros, so no part of the AST lies in them. *)
let write_headers overlay machine =
  let rec wrap folder =
    Unix.mkdir (Filename.concat overlay folder) 0o700;
    Array.iter
      (fun entry ->
         let name = folder ^ entry in
         if Filename.check_suffix entry ".h" then (
           if not (Basics.starts_with ~prefix:"__fc_" entry) then
             Basics.write_file (Filename.concat overlay name)
               (String.concat name (String.split_on_char '@' machine.wrapper)))
         else if Sys.is_directory (Filename.concat (Compat.libc_dir ()) name) then wrap (name ^ "/"))
      (Sys.readdir (Filename.concat (Compat.libc_dir ()) folder))
  in
  wrap "";
  List.iter (fun (name, text) -> Basics.write_file (Filename.concat overlay name) text) machine.headers

let install ~dir ~machdep = function
  | None ->
    description := machdep;
    is_strict := true;
    let headers = Machine_compat.mend machdep in
    Kernel.Machdep.set machdep;
    List.iter (fun (name, text) -> Basics.write_file (Filename.concat dir name) text) headers;
    if headers = [] then [] else [ "-I" ^ dir ]
  | Some machine ->
    description := machdep ^ Marshal.to_string (machine.layout, machine.short_enums, machine.wraps) [ No_sharing ];
    is_strict := machine.strict_aliasing;
    Machine_compat.select ~dir ~base:machdep machine.layout;
    Machine_compat.set_short_enums machine.short_enums;
    Kernel.SignedOverflow.set (not machine.wraps);
    let overlay = Filename.concat dir "target" in
    write_headers overlay machine;
    (* The guard of the file in which later releases predefine their own machdep's macros. *)
    [ "-D__FC_BUILTIN_MACROS_H"; "-I" ^ overlay ]
