-- The files that have been seen at each origin, by which a moved one is recognised.
CREATE TABLE files (
    seen INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,    -- its inode and when it was created
    origin TEXT NOT NULL
) STRICT;

CREATE INDEX files_by_origin ON files (origin);

-- From here on, `edits.aspect` may also be 4 for millimetres of height or 5 for a lake's level, both in
-- `detail`, and has 8 added for each level of its cell. A world's rows are how it differs from the edits
-- that its file names, and a `detail` of 2^31 with no name says that one of those is gone.
