let chunks size items =
  let add (full, last, length) item =
    if length = size then (List.rev last :: full, [ item ], 1) else (full, item :: last, length + 1)
  in
  match List.fold_left add ([], [], 0) items with _, _, 0 -> [] | full, last, _ -> List.rev (List.rev last :: full)

let count_statements functions =
  List.fold_left (fun sum kf -> sum + List.length (Funcs.statements kf)) 0
    (List.filter Funcs.is_user_code functions)
