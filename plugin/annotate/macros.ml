(* One translation unit. Lines are counted through all its files; a macro's
   history, newest first, holds its text or [None] after an [#undef]. *)
type table = { history : (string, int * string option) Hashtbl.t; stretches : (string * int * int) list }

let tables : table list ref = ref []

(* Most of a unit's macros are those of the others too. *)
let shared pool text =
  if not (Hashtbl.mem pool text) then Hashtbl.add pool text text;
  Hashtbl.find pool text

let read_unit shared lines =
  let history = Hashtbl.create 1024 and stretches = ref [] in
  let directive position ~keyword text ~defines =
    if Basics.starts_with ~prefix:keyword text then
      let start = String.length keyword in
      let stop = Macro_text.word_end text start in
      Hashtbl.add history
        (shared (String.sub text start (stop - start)))
        (position, if defines then Some (shared (Str.string_after text stop)) else None)
  in
  let note position = function
    | Preprocessed.Marker { file; line; _ } ->
      if not (Place.is_libc_file file) then stretches := (Filename.basename file, line, position + 1) :: !stretches
    | Preprocessed.Text text ->
      directive position ~keyword:"#define " text ~defines:true;
      directive position ~keyword:"#undef " text ~defines:false
  in
  List.iteri note lines;
  { history; stretches = !stretches }

let index () = tables := Preprocessed.map_units (read_unit (shared (Hashtbl.create 1024)))

let lookup kf =
  let file = Filename.basename (Compat.file_of_loc (Funcs.loc kf)) and line = Funcs.last_line kf in
  let position table =
    List.find_map
      (fun (name, first, at) -> if name = file && first <= line then Some (table, at + line - first) else None)
      table.stretches
  in
  match List.find_map position !tables with
  | None -> fun _ -> None
  | Some (table, here) ->
    fun name -> Option.bind (List.find_opt (fun (at, _) -> at <= here) (Hashtbl.find_all table.history name)) snd

let expand kf text = Macro_text.expand ~definition:(lookup kf) text
