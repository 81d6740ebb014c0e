type contract = { parameters : string list; clauses : string list }
type kind = Fixed | Formatted | Allocator

let split pattern = Str.split (Str.regexp pattern)
let last_word text = List.hd (List.rev (split "[ *]+" text))

(* Unless its description says otherwise, a result is computed from all the arguments, and is a pointer to none. *)
let with_result head parameters clauses =
  let source it = "indirect:" ^ last_word it ^ if String.contains it '*' then "[0 ..]" else "" in
  let is_void = Basics.starts_with ~prefix:"void " head && not (String.contains head '*') in
  if is_void || List.exists (Basics.starts_with ~prefix:{|assigns \result|}) clauses then clauses
  else ({|assigns \result \from |} ^ String.concat ", " (List.map source parameters)) :: clauses

let of_prototype clauses prototype =
  match split "[(,)]" prototype with
  | [] -> failwith "a description of libc has an empty prototype"
  | head :: rest ->
    let name = last_word head and parameters = List.filter (fun it -> it <> "void" && it <> " ...") rest in
    let kind = if List.mem " ..." rest then Formatted else if Allocator.is_name name then Allocator else Fixed in
    (name, (kind, { parameters = List.map last_word parameters; clauses = with_result head parameters clauses }))

let of_description text =
  let lines = split "\n" (Str.global_replace (Str.regexp "\n   +") " " text) in
  let clauses, prototypes = List.partition (Basics.starts_with ~prefix:" ") lines in
  List.map (of_prototype (List.map (fun line -> Filename.chop_suffix (String.trim line) ";") clauses)) prototypes

let table =
  let without_comments = Str.global_replace (Str.regexp "^//.*") "" Libc_data.text in
  lazy (Hashtbl.of_seq (List.to_seq (List.concat_map of_description (split "\n\n+" without_comments))))

let named name = Hashtbl.find_opt (Lazy.force table) name
let has name = Option.is_some (named name)
let entry kf = named (Kernel_function.get_vi kf).vorig_name
let find kf = Option.map fst (entry kf)
let contract kf = Option.map snd (entry kf)
let clauses kf = Option.fold ~none:[] ~some:(fun it -> it.clauses) (contract kf)
let typeless_clauses kf = List.filter (fun clause -> not (Basics.contains ~part:"(char *)" clause)) (clauses kf)
let says test kf = List.exists test (clauses kf)
let sets_errno = Basics.starts_with ~prefix:"assigns errno "
let needs_c_locale = Basics.starts_with ~prefix:"ensures c_locale:"
let lasts_until_next_call = Basics.starts_with ~prefix:"ensures until_next_call:"
