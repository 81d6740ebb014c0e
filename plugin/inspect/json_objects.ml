let extend (json : Wire.t) added =
  match json with
  | `Assoc members -> Wire.obj (List.filter (fun (key, _) -> not (List.mem_assoc key added)) members @ added)
  | _ -> Wire.obj added
