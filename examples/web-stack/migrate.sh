# Stands in for a schema migration that fails.
sleep 1
echo 'psql: error: FATAL: password authentication failed for user "shop"' >&2
exit 2
