-- The files that have been seen at each origin, by which a moved one is recognised.
CREATE TABLE files (
    seen INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,    -- its inode and when it was created
    origin TEXT NOT NULL
) STRICT;

CREATE INDEX files_by_origin ON files (origin);
